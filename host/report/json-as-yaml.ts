/** Rewrites JSON as YAML that means the same to kubectl. It works on the text, so no number is rounded. */

import { resolvePlain } from "../document/yaml/scalars.ts";
import { escaped } from "../util/printable.ts";

export const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]|[^\s,:[\]{}"]+/g;
/** Starting with a letter or a slash rules out numbers, dates, `=` and `<<`. */
const WORDS = /^[A-Za-z/][\w./@:= -]*$/;
/** JSON may hold these as they are, but YAML refuses them or takes them for line breaks. */
const NEEDS_ESCAPE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;
/** A literal block keeps text as it is only if the text starts unindented and ends in one line break at most. */
const UNFIT_FOR_BLOCK = /^\s|[^\P{Cc}\n]|[\u2028\u2029\ufeff\ufffe\uffff]|\s\n$|[^\S\n]$| \n/u;
/** YAML looks no further than 1,024 characters for the colon after a key. */
const LONGEST_PLAIN_KEY = 1000;

function inline(text: string): string {
  if (WORDS.test(text) && !/: |[: ]$/.test(text) && resolvePlain(text) === text) return text;
  return JSON.stringify(text).replace(NEEDS_ESCAPE, escaped);
}

function stringValue(text: string, indent: string): string {
  if (!text.includes("\n") || UNFIT_FOR_BLOCK.test(text)) return inline(text);
  const lines = text.replace(/\n$/, "").split("\n");
  return `${text.endsWith("\n") ? "|" : "|-"}\n${lines.map((line) => line && indent + line).join("\n")}`;
}

class Rewriter {
  readonly output: string[] = [];
  readonly #tokens: string[];
  #next = 0;

  constructor(json: string) {
    this.#tokens = json.match(JSON_TOKEN) ?? [];
  }

  /** `lead` goes before a collection's first line; a scalar stays on the current one. */
  value(indent: string, lead: string): void {
    const token = this.#take();
    const closing = token === "{" ? "}" : token === "[" ? "]" : undefined;
    if (!closing) {
      this.output.push(` ${token.startsWith('"') ? stringValue(JSON.parse(token), indent) : token}\n`);
    } else if (this.#skips(closing)) {
      this.output.push(` ${token}${closing}\n`);
    } else {
      for (let start = lead; !this.#skips(closing); start = indent) {
        this.output.push(start, token === "[" ? "-" : this.#key(indent));
        this.value(`${indent}  `, token === "[" ? " " : `\n${indent}  `);
      }
    }
  }

  #key(indent: string): string {
    const key = inline(JSON.parse(this.#take()));
    return Buffer.byteLength(key) > LONGEST_PLAIN_KEY ? `? ${key}\n${indent}:` : `${key}:`;
  }

  #take(): string {
    return this.#tokens[this.#next++] as string;
  }

  #skips(token: string): boolean {
    const isNext = this.#tokens[this.#next] === token;
    if (isNext) this.#next++;
    return isNext;
  }
}

/** `json` is a valid JSON object. */
export function jsonAsYaml(json: string): string {
  const rewriter = new Rewriter(json);
  rewriter.value("", "");
  return rewriter.output.join("");
}
