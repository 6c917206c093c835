/** Writes values as text, in a document's style. */

import { resolvePlain } from "../document/yaml/scalars.ts";
import { remembering } from "../util/once.ts";
import { escaped } from "../util/printable.ts";
import { isMap } from "../util/values.ts";
import type { Style } from "./style.ts";
import type { SyntaxEntry } from "./tree.ts";

/** A list's item has no name. */
export type Member = [name: string | undefined, value: unknown];

/** A fix takes this value from elsewhere in the document. */
export class Moved {
  constructor(
    readonly from: SyntaxEntry,
    readonly isInBlock: boolean,
    readonly value: unknown,
  ) {}
}

/** This takes far less than YAML allows, so that the text means the same in brackets and out, and to every parser. */
const PLAIN = /^[\w/](?:[\w./@=+*-]|:(?=[\w/])| (?=[\w/*]))*$/;
/** kubectl reads these as strings, but other tools as dates, times or numbers. */
const DOUBTFUL = /^\d{4}-\d\d?-\d\d?(?:$|[Tt ])|^[\d_]+(?::[\d_.]+)+$|^[\d_.]+(?:[eE][-+]?\d+)?$|^0[box][\da-f_]+$/i;
const INVISIBLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029\ufeff\ufffe\uffff]/gu;

const needsNoQuotes = remembering(
  (text: string) => PLAIN.test(text) && !DOUBTFUL.test(text) && resolvePlain(text) === text,
);

function stringText(text: string, wanted: string, { quote }: Style): string {
  if (wanted === "" && needsNoQuotes(text)) return text;
  if ((wanted || quote) === "'" && text.search(INVISIBLE) < 0) return `'${text.replaceAll("'", "''")}'`;
  return JSON.stringify(text).replace(INVISIBLE, escaped);
}

export function keyText(name: string, style: Style, quote = style.keyQuote): string {
  return stringText(name, quote, style);
}

function bare(value: unknown): unknown {
  return value instanceof Moved ? value.value : value;
}

export function membersOf(wrapped: unknown): Member[] {
  const value = bare(wrapped);
  if (Array.isArray(value)) return value.map((item) => [undefined, item]);
  return isMap(value) ? Object.entries(value) : [];
}

export function flowMember([name, value]: Member, style: Style, indent?: string): string {
  if (name === undefined) return flowText(value, style, indent);
  const key = keyText(name, style);
  // Only a quoted key may do without the space.
  return key + (/["']$/.test(key) ? style.colon : ": ") + flowText(value, style, indent);
}

/** With the `indent` of its first line, a collection has a line for each entry. */
export function flowText(wrapped: unknown, style: Style, indent?: string, quote = style.stringQuote): string {
  const value = bare(wrapped);
  if (typeof value === "string") return stringText(value, quote, style);
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const [open, close, padding] = Array.isArray(value) ? ["[", "]", style.listPadding] : ["{", "}", style.mapPadding];
  const inner = indent === undefined ? undefined : indent + style.flowIndent;
  const members = membersOf(value).map((member) => flowMember(member, style, inner));
  if (members.length === 0) return open + close;
  if (inner === undefined) return open + padding + members.join(style.comma) + padding + close;
  return `${open}\n${inner}${members.join(`,\n${inner}`)}\n${indent}${close}`;
}

/** The lines of a collection stand so far to the right of its key. */
export function stepFor(value: unknown, style: Style): string {
  return Array.isArray(bare(value)) ? style.listIndent : style.mapIndent;
}

/** `carry` may give the lines of a moved entry as they were written. */
export function blockLines(
  members: Member[],
  style: Style,
  carry: (name: string, moved: Moved) => string[] | undefined,
): string[] {
  return members.flatMap(([name, value]) => {
    const carried = name !== undefined && value instanceof Moved && carry(name, value);
    if (carried) return carried;
    const lead = name === undefined ? style.dash : `${keyText(name, style)}:`;
    const lines = blockLines(membersOf(value), style, carry);
    if (lines.length === 0) return [`${lead}${name === undefined ? "" : " "}${flowText(value, style)}`];
    if (name !== undefined) return [lead, ...lines.map((line) => line && stepFor(value, style) + line)];
    return lines.map((line, index) => line && (index === 0 ? lead : " ".repeat(lead.length)) + line);
  });
}
