/** Finds the line of a template that printed a field, where the template is a text of YAML with actions in it. */

import { type Key, SourceNode } from "../../../document/node.ts";
import { spanOf } from "../../../document/positions.ts";
import { SourceText } from "../../../model/source-text.ts";
import { type Highlight, highlightOf, nodeAt, UNKNOWN, writtenAs } from "../../../render/derived.ts";
import { locationOf } from "../../../render/location.ts";

const ACTION = /\{\{.*?\}\}/;

/** A list's items count as lying within a key of the same indentation. A line of nothing but actions has no depth. */
function depthOf(line: string): number | undefined {
  if (/^\s*(?:#|$)/.test(line.split(ACTION).join(""))) return undefined;
  const indent = line.search(/\S/);
  return line[indent] === "-" ? indent + 0.5 : indent;
}

function couldPrint(written: string, printed: string): boolean {
  const [first = "", ...others] = written.split(ACTION);
  if (others.length === 0) return first.trimEnd() === printed.trimEnd();
  let at = printed.startsWith(first.trimEnd()) ? first.trimEnd().length : -1;
  for (const piece of others) if (at >= 0) at = printed.indexOf(piece.trim(), at);
  return at >= 0;
}

/** Gives the indexes of the lines that lie within one, or of all for -1. */
function linesWithin(lines: string[], parent: number): number[] {
  const depth = depthOf(lines[parent] ?? "") ?? -1;
  const within: number[] = [];
  for (let at = parent + 1; at < lines.length && (depthOf(lines[at] as string) ?? Infinity) > depth; at++)
    within.push(at);
  return within;
}

/** Gives the index of the line that holds the field, or the nearest one above it, after those of the lines around it. */
function linesTo(text: string, keys: Key[]): number[] {
  const bytes = Buffer.from(text);
  const document = { path: "", text: new SourceText("", bytes), value: undefined, at: { start: 0, end: bytes.length } };
  let span: ReturnType<typeof spanOf>;
  for (let depth = keys.length; depth > 0 && !span; depth--)
    span = spanOf(new SourceNode(document, keys.slice(0, depth)), true);
  const lines = text.split("\n");
  const found: number[] = [];
  let outer = Infinity;
  for (let at = span ? document.text.position(span.start).line - 1 : -1; at >= 0; at--) {
    const depth = depthOf(lines[at] as string) ?? Infinity;
    if (depth < outer) found.unshift(at);
    outer = Math.min(outer, depth);
  }
  return found;
}

export interface PrintingLine {
  /** It counts from 1, and is 0 if no line fits. */
  line: number;
  /** The actions in this text may have printed the field. */
  actions: string;
}

export function printingLine(template: string, output: string, keys: Key[]): PrintingLine {
  const [written, printed] = [template.split("\n"), output.split("\n")];
  let [parent, printedParent] = [-1, -1];
  for (const target of linesTo(output, keys)) {
    const within = linesWithin(written, parent);
    const fits = (at: number, other: number): boolean =>
      depthOf(written[at] as string) !== undefined && couldPrint(written[at] as string, printed[other] as string);
    const fitting = within.filter((at) => fits(at, target));
    const [first] = fitting;
    if (first === undefined) {
      const bare = within.filter((at) => depthOf(written[at] as string) === undefined);
      return { line: parent + 1, actions: [parent, ...bare].map((at) => written[at] ?? "").join("\n") };
    }
    const earlier = linesWithin(printed, printedParent).filter((other) => other < target && fits(first, other));
    [parent, printedParent] = [fitting[earlier.length % fitting.length] as number, target];
  }
  return { line: parent + 1, actions: written[parent] ?? template };
}

/** Points at a line of a string, if that is written as a literal block. `keys` give it a frame where the block is YAML. */
export function lineIn(holder: SourceNode, line: number, inner?: { value: unknown; keys: Key[] }): Highlight {
  const written = writtenAs(highlightOf(holder));
  // A chart that printed the string may know where each of its values comes from.
  if (!written || written === UNKNOWN || written.place || written.template)
    return highlightOf(nodeAt(holder, inner?.keys ?? []));
  if (line === 0) return written;
  const { path, text } = written.node.document;
  const span = spanOf(written.node, false);
  if (!span || text.bytes.toString("latin1", span.start, span.start + 1) !== "|") return highlightOf(holder);
  const number = text.position(span.start).line + line;
  const node = inner && new SourceNode({ path, text, value: inner.value, at: { holder: written.node, index: 0 } });
  const field = inner?.keys.reduce((outer, key) => outer?.get(key), node);
  if (field && locationOf(field).line === number) return { node: field, form: "object" };
  const { start, end } = text.lineSpan(number);
  const column = text.bytes.toString("latin1", start, end).search(/\S|$/) + 1;
  return { ...written, place: { file: text.file, line: number, column } };
}
