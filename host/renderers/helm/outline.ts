/** The keys and list items that a template spells out, nested by their indentation. */
import { type Branch, type Line, linesOf, OUTPUT } from "./lines.ts";

export interface Heading {
  /** Absent for a document, a list item, and a key that an action prints. */
  key?: string;
  isItem: boolean;
  line: number;
  indent: number;
  /** What follows the key or the dash on its line, and how far in that starts. */
  value: string;
  valueIndent: number;
  branch: Branch;
  children: Heading[];
  /** The first line at which an action may print children that are not spelt out. */
  openFrom?: number;
}

const KEY = /^("[^"]*"|'[^']*'|[^\s"'[{#].*?)\s*:(?:\s+|$)/;

function headingAt({ number, branch }: Line, indent: number): Heading {
  return { isItem: false, line: number, indent, value: "", valueIndent: indent, branch, children: [] };
}

/** How far in an action on a line of its own prints, if that can be told. */
function indentPrinted({ action = "" }: Line, own: number): number | undefined {
  const [, startsLine, width] = /\b(n?)indent\s+(\d+)/.exec(action) ?? [];
  if (startsLine) return Number(width);
  if (action === "" || action.startsWith("{{-")) return undefined;
  return width ? own + Number(width) : own || undefined;
}

/** A list may stand as far in as its key. */
function mayHoldItemsAt(heading: Heading, indent: number): boolean {
  return (
    heading.indent === indent &&
    !heading.isItem &&
    heading.value === "" &&
    heading.children.every(({ isItem }) => isItem)
  );
}

class Outliner {
  readonly documents: Heading[] = [];
  #open: Heading[] = [];

  add(line: Line): void {
    const indent = line.text.search(/\S/);
    const text = line.text.slice(indent);
    if (/^---(?:\s|$)/.test(line.text)) this.#open = [];
    const last = this.#open.at(-1);
    const isInBlockText = last !== undefined && /^[|>]/.test(last.value) && indent > last.indent;
    if (isInBlockText || text.startsWith("#") || line.text.startsWith("---")) return;
    if (!last) {
      this.#open = [headingAt(line, -1)];
      this.documents.push(...this.#open);
    }
    if (text.startsWith(OUTPUT) && !KEY.test(text)) this.#leaveOpen(line, indentPrinted(line, indent));
    else this.#addText(line, text, indent);
  }

  #leaveOpen({ number }: Line, indent: number | undefined): void {
    const parent = this.#open.findLast((heading) => heading.indent < (indent ?? 0));
    for (const heading of this.#open) {
      if (indent === undefined || heading === parent || mayHoldItemsAt(heading, indent)) heading.openFrom ??= number;
    }
  }

  #addText(line: Line, text: string, indent: number): void {
    const dash = /^-(?:\s+|$)/.exec(text)?.[0];
    const [lead, key] = dash ? [dash] : (KEY.exec(text) ?? []);
    if (lead === undefined) return;
    const depth = this.#open.findLastIndex(
      (heading) => heading.indent < indent || (dash && mayHoldItemsAt(heading, indent)),
    );
    const parent = this.#open[depth] as Heading;
    const rest = text.slice(lead.length).replace(/(?:^|\s+)#[^"']*$/, "");
    const heading = { ...headingAt(line, indent), isItem: dash !== undefined, valueIndent: indent + lead.length };
    if (key?.includes(OUTPUT) || key === "<<") parent.openFrom ??= line.number;
    else heading.key = key?.replace(/^(["'])(.*)\1$/, "$2");
    parent.children.push(heading);
    this.#open = [...this.#open.slice(0, depth + 1), heading];

    if (dash && (KEY.test(rest) || rest.startsWith("- "))) this.#addText(line, rest, heading.valueIndent);
    else heading.value = line.isBroken && rest !== "" ? OUTPUT : rest;
    if (heading.value.includes(OUTPUT)) heading.openFrom = line.number;
  }
}

export function outlineOf(template: string): Heading[] {
  const outliner = new Outliner();
  for (const line of linesOf(template.replace(/^\ufeff/, ""))) outliner.add(line);
  return outliner.documents;
}
