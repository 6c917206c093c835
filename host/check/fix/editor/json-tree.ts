/** The tree of a JSON document, which may hold escapes and characters that YAML refuses. */
import type { Entry, Tree, Written } from "./tree.ts";

const TOKEN = /\s*("[^"\\]*(?:\\.[^"\\]*)*"|[^\s,:[\]{}]+|.)/y;

class JsonScanner {
  #token = "";
  #end = 0;

  constructor(private readonly text: string) {
    this.#next();
  }

  value(): Written {
    const kind = this.#token === "{" ? "map" : this.#token === "[" ? "list" : "scalar";
    const value: Written = { kind, start: this.#start, end: this.#end, isFlow: kind !== "scalar", entries: [] };
    this.#next();
    if (kind === "scalar") return value;
    while (this.#token !== "}" && this.#token !== "]") value.entries.push(this.#entry(kind === "map"));
    value.end = this.#end;
    this.#next();
    return value;
  }

  get #start(): number {
    return this.#end - this.#token.length;
  }

  #entry(hasKey: boolean): Entry {
    const start = this.#start;
    const name = hasKey ? JSON.parse(this.#token) : undefined;
    const key = hasKey ? this.value() : undefined;
    const lead = hasKey ? this.#end : start;
    if (hasKey) this.#next();
    const value = this.value();
    const comma = this.#token === "," ? this.#start : undefined;
    if (comma !== undefined) this.#next();
    return { start, end: value.end, name, key, lead, value, comma };
  }

  #next(): void {
    TOKEN.lastIndex = this.#end;
    this.#token = TOKEN.exec(this.text)?.[1] ?? "";
    this.#end = TOKEN.lastIndex;
  }
}

/** Undefined unless the text is a JSON object. */
export function jsonTree(text: string): Tree | undefined {
  if (!/^\s*\{/.test(text)) return undefined;
  try {
    JSON.parse(text);
  } catch {
    return undefined;
  }
  return { text, root: new JsonScanner(text).value(), isJson: true, comments: [] };
}
