/** Finds the edits that make one document read as a patch intends. */

import { YamlDocument } from "../document/yaml/document.ts";
import { YamlError } from "../document/yaml/error.ts";
import { convertDocument } from "../document/yaml/to-json.ts";
import type { Reader } from "../model/checker.ts";
import type { GuestDocument } from "../model/records.ts";
import { isUnsure } from "../model/records.ts";
import { firstWhere } from "../util/lists.ts";
import { isSameJson } from "../util/values.ts";
import { ChangeFinder, type TreeChange } from "./changes.ts";
import { jsonTree } from "./json-tree.ts";
import { Obstacle } from "./obstacle.ts";
import { type PatchOperation, patched } from "./patch.ts";
import { plainTree } from "./plain-tree.ts";
import { splicesFor } from "./rewrite.ts";
import type { Splice } from "./splices.ts";
import { type Style, styleOf } from "./style.ts";
import { type TextEdit, withEdits } from "./text-edits.ts";
import type { SyntaxNode, SyntaxTree } from "./tree.ts";
import { yamlTree } from "./yaml-tree.ts";

export interface PlannedPatch {
  operations: PatchOperation[];
  changes: TreeChange[];
}

/** Gives undefined if the document does not parse. */
function readDocument(bytes: Buffer, { status, span, text }: GuestDocument): unknown {
  if (status === "read") return JSON.parse(text);
  const converted = isUnsure(status) ? convertDocument(bytes, span) : undefined;
  return converted && "json" in converted ? JSON.parse(converted.json.toString()) : undefined;
}

function treeOf(text: string, value: unknown): SyntaxTree {
  try {
    return jsonTree(text) ?? plainTree(text, value) ?? yamlTree(text);
  } catch (error) {
    if (error instanceof YamlError) throw new Obstacle(`the editor cannot read the document: ${error.message}`);
    throw error;
  }
}

export class EditableDocument {
  readonly value: unknown;
  readonly source: YamlDocument;
  readonly #tree: SyntaxTree;
  readonly #style: Style;
  readonly #finder: ChangeFinder;
  readonly #hasReturns: boolean;

  constructor(
    private readonly reader: Reader,
    private readonly bytes: Buffer,
    document: GuestDocument,
  ) {
    this.source = new YamlDocument(bytes, document.span);
    this.#hasReturns = this.source.written.includes("\r\n");
    this.value = readDocument(bytes, document);
    this.#tree = treeOf(this.source.text, this.value);
    this.#style = styleOf(this.#tree);
    this.#finder = new ChangeFinder(this.#tree.root, this.value);
  }

  /** Gives the keys of the item that holds a byte of the file, in a list of the object at `path`. */
  itemAt(path: string[], list: string, offset: number): string[] | undefined {
    let value: SyntaxNode | undefined = this.#tree.root;
    for (const key of [...path, list]) {
      const entries: SyntaxNode["entries"] = value?.entries ?? [];
      value = (value?.kind === "list" ? entries[Number(key)] : entries.findLast(({ name }) => name === key))?.value;
    }
    const index = firstWhere(value?.entries ?? [], ({ start }) => this.source.byteAt(start) > offset) - 1;
    return index < 0 ? undefined : [...path, list, String(index)];
  }

  /** Throws an Obstacle if the operations cannot be made. */
  plan(operations: PatchOperation[]): PlannedPatch {
    return { operations, changes: this.#finder.changesFor(operations) };
  }

  /** The plans must not collide. */
  editsFor(plans: PlannedPatch[]): TextEdit[] | undefined {
    const changes = plans.flatMap((plan) => plan.changes);
    return splicesFor(this.#tree, this.#style, changes)?.map((splice) => this.#toEdit(splice));
  }

  /** New lines in a plain tree cannot change how any other line reads, so such a plan needs no confirming. */
  onlyAddsLines({ changes }: PlannedPatch): boolean {
    return this.#tree.isPlain === true && changes.every(({ kind, holder }) => kind === "add" && !holder.value.isFlow);
  }

  /** Reads the edited document again, to see that it holds just what the plans intend. */
  confirms(plans: PlannedPatch[], edits: TextEdit[]): boolean {
    const edited = withEdits(this.bytes, edits, this.source.span);
    const [document, other] = this.reader.toJson(edited);
    const operations = plans.flatMap((plan) => plan.operations);
    return !!document && !other && isSameJson(readDocument(edited, document), patched(this.value, operations));
  }

  #toEdit(splice: Splice): TextEdit {
    const { written } = this.source;
    const { start, end, text } = splice.end > written.length ? this.#withoutFinalBreak(splice) : splice;
    // A file with both kinds of line break gets that of the line before.
    const feed = this.#hasReturns ? Math.max(written.lastIndexOf("\n", start - 1), written.indexOf("\n")) : 0;
    const span = this.source.bytesOf({ start, end });
    return { span, text: written[feed - 1] === "\r" ? text.replaceAll("\n", "\r\n") : text };
  }

  /** A document that lacks its final line break goes on lacking it. */
  #withoutFinalBreak({ start, text }: Splice): Splice {
    const end = this.source.written.length;
    if (start > end) return { start: end, end, text: `\n${text.slice(0, -1)}` };
    if (text !== "") return { start, end, text: text.slice(0, -1) };
    return { start: start - (this.source.written[start - 2] === "\r" ? 2 : 1), end, text };
  }
}
