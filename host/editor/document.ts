/** One document of a file, and the edits that make it read as a patch intends. */

import { isDeepStrictEqual } from "node:util";
import { YamlError } from "../document/yaml/error.ts";
import { byteOffsets, convertDocument } from "../document/yaml/fallback.ts";
import type { Reader } from "../model/checker.ts";
import type { GuestDocument, Span } from "../model/records.ts";
import { isUnsure } from "../model/records.ts";
import { firstWhere } from "../util/lists.ts";
import { type Change, ChangeFinder } from "./changes.ts";
import { jsonTree } from "./json-tree.ts";
import { Obstacle } from "./obstacle.ts";
import { type Operation, patched } from "./patch.ts";
import { splicesFor } from "./rewrite.ts";
import type { Splice } from "./splices.ts";
import { type Style, styleOf } from "./style.ts";
import { type TextEdit, withEdits } from "./text-edits.ts";
import type { Tree, Written } from "./tree.ts";
import { yamlTree } from "./yaml-tree.ts";

/** A patch, and the written entries that it changes. */
export interface Plan {
  operations: Operation[];
  changes: Change[];
}

/** Undefined if it does not parse. */
function readDocument(bytes: Buffer, { status, span, text }: GuestDocument): unknown {
  if (status === "read") return JSON.parse(text);
  const converted = isUnsure(status) ? convertDocument(bytes.subarray(span.start, span.end)) : undefined;
  return converted && "json" in converted ? JSON.parse(converted.json.toString()) : undefined;
}

function treeOf(text: string): Tree {
  try {
    return jsonTree(text) ?? yamlTree(text);
  } catch (error) {
    if (error instanceof YamlError) throw new Obstacle(`the editor cannot read the document: ${error.message}`);
    throw error;
  }
}

export class EditableDocument {
  readonly value: unknown;
  readonly span: Span;
  readonly #written: string;
  readonly #tree: Tree;
  readonly #style: Style;
  readonly #finder: ChangeFinder;
  readonly #toBytes: (index: number) => number;
  readonly #hasReturns: boolean;

  constructor(
    private readonly reader: Reader,
    private readonly bytes: Buffer,
    document: GuestDocument,
  ) {
    const { span } = document;
    const written = bytes.toString("utf8", span.start, span.end);
    const toBytes = byteOffsets(written, span.end - span.start);
    this.span = span;
    this.#written = written;
    this.#toBytes = (index) => span.start + toBytes(index);
    this.#hasReturns = written.includes("\r\n");
    this.#tree = treeOf(written.endsWith("\n") ? written : `${written}\n`);
    this.#style = styleOf(this.#tree);
    this.value = readDocument(bytes, document);
    this.#finder = new ChangeFinder(this.#tree.root, this.value);
  }

  /** The keys that lead to the item of `items` that holds a byte of the file, within the object at `path`. */
  itemAt(path: string[], list: string, offset: number): string[] | undefined {
    let value: Written | undefined = this.#tree.root;
    for (const key of [...path, list]) {
      const entries: Written["entries"] = value?.entries ?? [];
      value = (value?.kind === "list" ? entries[Number(key)] : entries.findLast(({ name }) => name === key))?.value;
    }
    const index = firstWhere(value?.entries ?? [], ({ start }) => this.#toBytes(start) > offset) - 1;
    return index < 0 ? undefined : [...path, list, String(index)];
  }

  /** Throws an Obstacle if the operations cannot be made. */
  plan(operations: Operation[]): Plan {
    return { operations, changes: this.#finder.changesFor(operations) };
  }

  /** For plans that do not collide. */
  editsFor(plans: Plan[]): TextEdit[] | undefined {
    const changes = plans.flatMap((plan) => plan.changes);
    return splicesFor(this.#tree, this.#style, changes)?.map((splice) => this.#toEdit(splice));
  }

  /** Whether, with the edits, the readers find in it just what the plans intend. */
  confirms(plans: Plan[], edits: TextEdit[]): boolean {
    const edited = withEdits(this.bytes, edits, this.span);
    const [document, other] = this.reader.toJson(edited);
    const operations = plans.flatMap((plan) => plan.operations);
    return !!document && !other && isDeepStrictEqual(readDocument(edited, document), patched(this.value, operations));
  }

  #toEdit(splice: Splice): TextEdit {
    const written = this.#written;
    const { start, end, text } = splice.end > written.length ? this.#withoutFinalBreak(splice) : splice;
    // A file with both kinds gets that of the line before.
    const feed = this.#hasReturns ? Math.max(written.lastIndexOf("\n", start - 1), written.indexOf("\n")) : 0;
    return {
      span: { start: this.#toBytes(start), end: this.#toBytes(end) },
      text: written[feed - 1] === "\r" ? text.replaceAll("\n", "\r\n") : text,
    };
  }

  /** For a splice that reaches past the line break that the document lacks, and is to go on lacking. */
  #withoutFinalBreak({ start, text }: Splice): Splice {
    const end = this.#written.length;
    if (start > end) return { start: end, end, text: `\n${text.slice(0, -1)}` };
    if (text !== "") return { start, end, text: text.slice(0, -1) };
    return { start: start - (this.#written[start - 2] === "\r" ? 2 : 1), end, text };
  }
}
