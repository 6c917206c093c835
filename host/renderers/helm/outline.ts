/** Finds the keys and list items that a template spells out, and nests them by their indentation. */
import { type Branch, linesOf, OUTPUT, type TemplateLine } from "./lines.ts";

export interface OutlineNode {
  /** A document, a list item, and a key that an action prints have none. */
  key?: string;
  isItem: boolean;
  line: number;
  indent: number;
  /** This text follows the key or the dash on its line, and starts at `valueIndent`. */
  value: string;
  valueIndent: number;
  branch: Branch;
  children: OutlineNode[];
  /** From this line on, an action may print children that are not spelt out. */
  openFrom?: number;
  /** The actions on these later lines may print its children or its text. */
  openLines: number[];
}

const KEY = /^("[^"]*"|'[^']*'|[^\s"'[{#].*?)\s*:(?:\s+|$)/;

function nodeAt({ number, branch }: TemplateLine, indent: number): OutlineNode {
  return { isItem: false, line: number, indent, value: "", valueIndent: indent, branch, children: [], openLines: [] };
}

/** Gives the indentation that an action on a line of its own prints, if that can be told. */
function indentPrinted({ action = "" }: TemplateLine, own: number): number | undefined {
  const [, startsLine, width] = /\b(n?)indent\s+(\d+)/.exec(action) ?? [];
  if (startsLine) return Number(width);
  if (action === "" || action.startsWith("{{-")) return undefined;
  return width ? own + Number(width) : own || undefined;
}

/** A list may stand as far in as its key. */
function mayHoldItemsAt({ indent: own, isItem, value, children }: OutlineNode, indent: number): boolean {
  return own === indent && !isItem && value === "" && children.every((child) => child.isItem);
}

class Outliner {
  readonly documents: OutlineNode[] = [];
  #open: OutlineNode[] = [];

  add(line: TemplateLine): void {
    const indent = line.text.search(/\S/);
    const text = line.text.slice(indent);
    if (/^---(?:\s|$)/.test(line.text)) this.#open = [];
    const last = this.#open.at(-1);
    const isInBlockText = last !== undefined && /^[|>]/.test(last.value) && indent > last.indent;
    if (isInBlockText && text.includes(OUTPUT)) last.openLines.push(line.number);
    if (isInBlockText || text.startsWith("#") || line.text.startsWith("---")) return;
    if (!last) {
      this.#open = [nodeAt(line, -1)];
      this.documents.push(...this.#open);
    }
    if (line.isAdrift || (text.startsWith(OUTPUT) && !KEY.test(text)))
      this.#leaveOpen(line, indentPrinted(line, indent));
    else this.#addText(line, text, indent);
  }

  #leaveOpen({ number }: TemplateLine, indent: number | undefined): void {
    const parent = this.#open.findLast((node) => node.indent < (indent ?? 0));
    for (const node of this.#open) {
      if (indent !== undefined && node !== parent && !mayHoldItemsAt(node, indent)) continue;
      node.openFrom ??= number;
      node.openLines.push(number);
    }
  }

  #addText(line: TemplateLine, text: string, indent: number): void {
    const dash = /^-(?:\s+|$)/.exec(text)?.[0];
    const [lead, key] = dash ? [dash] : (KEY.exec(text) ?? []);
    if (lead === undefined) return;
    const depth = this.#open.findLastIndex((node) => node.indent < indent || (dash && mayHoldItemsAt(node, indent)));
    const parent = this.#open[depth] as OutlineNode;
    const rest = text.slice(lead.length).replace(/(?:^|\s+)#[^"']*$/, "");
    const node = { ...nodeAt(line, indent), isItem: dash !== undefined, valueIndent: indent + lead.length };
    if (key?.includes(OUTPUT) || key === "<<") parent.openFrom ??= line.number;
    else node.key = key?.replace(/^(["'])(.*)\1$/, "$2");
    parent.children.push(node);
    this.#open = [...this.#open.slice(0, depth + 1), node];

    if (dash && (KEY.test(rest) || rest.startsWith("- "))) this.#addText(line, rest, node.valueIndent);
    else node.value = line.isBroken && rest !== "" ? OUTPUT : rest;
    if (node.value.includes(OUTPUT)) node.openFrom = line.number;
  }
}

export function outlineOf(template: string): OutlineNode[] {
  const outliner = new Outliner();
  for (const line of linesOf(template.replace(/^\ufeff/, ""))) outliner.add(line);
  return outliner.documents;
}
