/** Finds how a document is laid out, so that what is added looks like the rest. */

import { resolvePlain } from "../document/yaml/scalars.ts";
import { byFrequency } from "../util/lists.ts";
import { getOrSet } from "../util/once.ts";
import { beginsLine, columnOf, indentOf, isQuote } from "./lines.ts";
import { type SyntaxEntry, type SyntaxNode, type SyntaxTree, withDescendants } from "./tree.ts";

const DEFAULTS = {
  /** A map, and the dashes of a list, stand so far to the right of their key. */
  mapIndent: "  ",
  listIndent: "",
  dash: "- ",
  /** A string that needs a quote gets this one. The next two are set where the document quotes every key or string. */
  quote: '"',
  keyQuote: "",
  stringQuote: "",
  /** The rest hold within brackets. */
  colon: ": ",
  comma: ", ",
  mapPadding: "",
  listPadding: "",
  flowIndent: "  ",
};

export type Style = typeof DEFAULTS;

/** Each key, value or collection votes for the way in which it is written. */
type Vote = (trait: keyof Style, choice: string) => void;

export function quoteOf({ text }: SyntaxTree, { start, end }: SyntaxNode): string {
  return end > start && isQuote(text[start]) ? text.charAt(start) : "";
}

/** One bare key or string settles its trait, which `bare` records. */
function voteOnQuotes(tree: SyntaxTree, { key, value }: SyntaxEntry, vote: Vote, bare: Partial<Style>): void {
  const keyQuote = key && quoteOf(tree, key);
  if (keyQuote) vote("keyQuote", keyQuote);
  else if (key) bare.keyQuote = "";
  if (value.kind !== "scalar") return;
  const quote = quoteOf(tree, value);
  if (quote) {
    vote("quote", quote);
    vote("stringQuote", quote);
  } else if (bare.stringQuote !== "" && typeof resolvePlain(tree.text.slice(value.start, value.end)) === "string")
    bare.stringQuote = "";
}

function voteOnIndentation({ text }: SyntaxTree, { key, start, value }: SyntaxEntry, vote: Vote): void {
  if (value.isFlow || value.entries.length === 0) return;
  const step = " ".repeat(Math.max(0, columnOf(text, value.start) - columnOf(text, start)));
  const isBelow = beginsLine(text, value.start);
  if (key && isBelow) vote(value.kind === "map" ? "mapIndent" : "listIndent", step);
  if (!key && !isBelow) vote("dash", `-${step.slice(1)}`);
}

function voteOnBrackets({ text }: SyntaxTree, { kind, start, entries: [first, second] }: SyntaxNode, vote: Vote): void {
  if (!first) return;
  const colon = first.key && text.slice(first.key.end, first.value.start);
  if (colon && /^ ?: ?$/.test(colon)) vote("colon", colon);
  const comma = second && text.slice(first.end, second.start);
  if (comma && /^ ?, ?$/.test(comma)) vote("comma", comma);
  if (beginsLine(text, first.start))
    vote("flowIndent", indentOf(text, first.start).slice(indentOf(text, start).length));
  else vote(kind === "map" ? "mapPadding" : "listPadding", text[start + 1] === " " ? " " : "");
}

function commonestOf(choices: string[]): string {
  const first = choices[0] as string;
  return choices.every((choice) => choice === first) ? first : (byFrequency(choices)[0]?.[0] as string);
}

export function styleOf(tree: SyntaxTree): Style {
  const votes = new Map<keyof Style, string[]>();
  const vote: Vote = (trait, choice) => getOrSet(votes, trait, () => []).push(choice);
  const bare: Partial<Style> = {};
  for (const node of withDescendants(tree.root)) {
    if (node.isFlow) voteOnBrackets(tree, node, vote);
    for (const entry of node.entries) {
      voteOnQuotes(tree, entry, vote, bare);
      if (!node.isFlow) voteOnIndentation(tree, entry, vote);
    }
  }
  const style = { ...DEFAULTS };
  for (const [trait, choices] of votes) style[trait] = bare[trait] ?? commonestOf(choices);
  if (!votes.has("comma") && style.colon === ":") style.comma = ",";
  return tree.isJson ? { ...style, quote: '"', keyQuote: '"', stringQuote: '"' } : style;
}
