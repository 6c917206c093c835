/** How a document is laid out, so that what is added looks like the rest. */
import { resolvePlain } from "../document/yaml/scalars.ts";
import { beginsLine, columnOf, indentOf } from "./lines.ts";
import { type Entry, type Tree, valuesIn, type Written } from "./tree.ts";

export interface Style {
  /** How far a map, and the dashes of a list, stand to the right of their key. */
  mapIndent: string;
  listIndent: string;
  /** A dash and the space after it. */
  dash: string;
  /** The quote for a string that needs one, and for every key or string where the document quotes them all. */
  quote: string;
  keyQuote: string;
  stringQuote: string;
  /** Within brackets: what follows a key and an entry, the space within them, and one level of indentation. */
  colon: string;
  comma: string;
  mapPadding: string;
  listPadding: string;
  flowIndent: string;
}

const DEFAULTS: Style = {
  mapIndent: "  ",
  listIndent: "",
  dash: "- ",
  quote: '"',
  keyQuote: "",
  stringQuote: "",
  colon: ": ",
  comma: ", ",
  mapPadding: "",
  listPadding: "",
  flowIndent: "  ",
};

export function quoteOf({ text }: Tree, { start, end }: Written): string {
  return end > start && /["']/.test(text.charAt(start)) ? text.charAt(start) : "";
}

class Survey {
  readonly #votes = new Map<keyof Style, Map<string, number>>();
  readonly #text: string;

  constructor(private readonly tree: Tree) {
    this.#text = tree.text;
    for (const value of valuesIn(tree.root)) {
      if (value.isFlow) this.#noteBrackets(value);
      for (const entry of value.entries) {
        this.#noteQuotes(entry);
        if (!value.isFlow) this.#noteIndentation(entry);
      }
    }
  }

  get style(): Style {
    const style = { ...DEFAULTS };
    for (const [trait, counts] of this.#votes) {
      const [commonest = ""] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
      style[trait] = (trait === "keyQuote" || trait === "stringQuote") && counts.has("") ? "" : commonest;
    }
    if (!this.#votes.has("comma") && style.colon === ":") style.comma = ",";
    return style;
  }

  #vote(trait: keyof Style, choice: string): void {
    const counts = this.#votes.get(trait) ?? new Map<string, number>();
    this.#votes.set(trait, counts.set(choice, (counts.get(choice) ?? 0) + 1));
  }

  #noteQuotes({ key, value }: Entry): void {
    if (key) this.#vote("keyQuote", quoteOf(this.tree, key));
    if (value.kind !== "scalar") return;
    const quote = quoteOf(this.tree, value);
    if (quote) this.#vote("quote", quote);
    if (quote || typeof resolvePlain(this.#text.slice(value.start, value.end)) === "string")
      this.#vote("stringQuote", quote);
  }

  #noteIndentation({ key, start, value }: Entry): void {
    if (value.isFlow || value.entries.length === 0) return;
    const step = " ".repeat(Math.max(0, columnOf(this.#text, value.start) - columnOf(this.#text, start)));
    const isBelow = beginsLine(this.#text, value.start);
    if (key && isBelow) this.#vote(value.kind === "map" ? "mapIndent" : "listIndent", step);
    if (!key && !isBelow) this.#vote("dash", `-${step.slice(1)}`);
  }

  #noteBrackets({ kind, start, entries: [first, second] }: Written): void {
    if (!first) return;
    const text = this.#text;
    const colon = first.key && text.slice(first.key.end, first.value.start);
    if (colon && /^ ?: ?$/.test(colon)) this.#vote("colon", colon);
    const comma = second && text.slice(first.end, second.start);
    if (comma && /^ ?, ?$/.test(comma)) this.#vote("comma", comma);
    if (beginsLine(text, first.start)) {
      const step = indentOf(text, first.start).slice(indentOf(text, start).length);
      this.#vote("flowIndent", step);
    } else {
      this.#vote(kind === "map" ? "mapPadding" : "listPadding", text[start + 1] === " " ? " " : "");
    }
  }
}

export function styleOf(tree: Tree): Style {
  const { style } = new Survey(tree);
  return tree.isJson ? { ...style, quote: '"', keyQuote: '"', stringQuote: '"' } : style;
}
