/**
 * Builds the editor's tree for YAML whose value is known, many times faster than a parser that has to find that out.
 * It gives up on anchors, tags, block scalars and whatever else it does not expect.
 */

import type { Span } from "../model/records.ts";
import { isMap } from "../util/values.ts";
import { isQuote } from "./lines.ts";
import type { SyntaxEntry, SyntaxNode, SyntaxTree } from "./tree.ts";

const QUOTED = /"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*(?:''[^']*)*'/sy;
const PLAIN = /(?![&*!|>#[{?]|-\s)(?:[^\s:]|:(?=\S))+(?: +(?!#)(?:[^\s:]|:(?=\S))+)*/y;
const PLAIN_IN_FLOW = /(?![&*!#?])(?:[^\s:,[\]{}]|:(?=[^\s,[\]{}]))+(?: +(?!#)[^\s:,[\]{}]+)*/y;
const WRITTEN_NULL = / +(?:null|Null|NULL|~)/y;
const COMMENT = /#[^\r\n]*/y;
/** YAML 1.1 takes some of these for line breaks. */
const UNUSUAL = /\r(?!\n)|[\t\x85\u2028\u2029\ufeff]/;
const GIVE_UP = Symbol("give up");

class Walk {
  readonly comments: Span[] = [];
  #at = 0;

  constructor(private readonly text: string) {}

  whole(value: unknown): SyntaxNode {
    this.#skip();
    if (this.text.startsWith("---", this.#at)) this.#at += 3;
    const root = this.#value(value, false);
    if (this.#skip() < this.text.length) throw GIVE_UP;
    return root;
  }

  #match(pattern: RegExp): number | undefined {
    pattern.lastIndex = this.#at;
    return pattern.test(this.text) ? pattern.lastIndex : undefined;
  }

  /** Gives the offset of the next token. */
  #skip(): number {
    for (;;) {
      const char = this.text[this.#at];
      if (char === " " || char === "\n" || char === "\r") this.#at++;
      else if (char !== "#") return this.#at;
      else {
        const start = this.#at;
        this.#at = this.#match(COMMENT) as number;
        this.comments.push({ start, end: this.#at });
      }
    }
  }

  #take(char: string): boolean {
    if (this.text[this.#skip()] !== char) return false;
    this.#at++;
    return true;
  }

  #require(char: string): number {
    if (!this.#take(char)) throw GIVE_UP;
    return this.#at;
  }

  #scalar(isInFlow: boolean, wanted?: unknown): SyntaxNode {
    const start = this.#skip();
    const quoted = isQuote(this.text[start]) ? this.#match(QUOTED) : undefined;
    const end = quoted ?? this.#match(isInFlow ? PLAIN_IN_FLOW : PLAIN);
    // A plain text that differs from the value goes on in the next line.
    if (end === undefined || (!quoted && typeof wanted === "string" && this.text.slice(start, end) !== wanted))
      throw GIVE_UP;
    this.#at = end;
    return { kind: "scalar", start, end, isFlow: false, entries: [] };
  }

  #value(value: unknown, isInFlow: boolean): SyntaxNode {
    if (value === null && !isInFlow && this.#match(WRITTEN_NULL) === undefined)
      return { kind: "scalar", start: this.#at, end: this.#at, isFlow: false, entries: [] };
    if (!isMap(value) && !Array.isArray(value)) return this.#scalar(isInFlow, value);
    const start = this.#skip();
    const [open, close] = isMap(value) ? "{}" : "[]";
    const isFlow = this.#take(open as string);
    if (isInFlow && !isFlow) throw GIVE_UP;
    const entries = Object.values(value).map((item): SyntaxEntry => {
      const entry = isMap(value) ? this.#pair(value, isFlow) : this.#item(item, isFlow);
      if (isFlow && this.#take(",")) entry.comma = this.#at - 1;
      return entry;
    });
    const end = isFlow ? this.#require(close as string) : entries.at(-1)?.end;
    if (end === undefined) throw GIVE_UP;
    return { kind: isMap(value) ? "map" : "list", start, end, isFlow, entries };
  }

  #item(item: unknown, isFlow: boolean): SyntaxEntry {
    const start = this.#skip();
    const lead = isFlow ? start : this.#require("-");
    const value = this.#value(item, isFlow);
    return { start, end: value.end, lead, value };
  }

  #pair(map: Record<string, unknown>, isFlow: boolean): SyntaxEntry {
    const key = this.#scalar(isFlow);
    const written = this.text.slice(key.start, key.end);
    const name = isQuote(written[0]) && !written.includes("\\") ? written.slice(1, -1) : written;
    if (!Object.hasOwn(map, name)) throw GIVE_UP;
    const lead = this.#require(":");
    const value = this.#value(map[name], isFlow);
    return { start: key.start, end: value.end, name, key, lead, value };
  }
}

export function plainTree(text: string, value: unknown): SyntaxTree | undefined {
  if (!isMap(value) || UNUSUAL.test(text)) return undefined;
  const walk = new Walk(text);
  try {
    return { text, root: walk.whole(value), isJson: false, isPlain: true, comments: walk.comments };
  } catch (error) {
    if (error === GIVE_UP) return undefined;
    throw error;
  }
}
