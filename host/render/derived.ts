/** Leads from a node of a document that was made from others, such as a rendered object, back to what the user wrote. */

import { type Key, type SourceDocument, SourceNode } from "../document/node.ts";
import type { ImagePart } from "../model/catalogue.ts";
import type { SourceLocation } from "../model/results.ts";
import { isMap } from "../util/values.ts";

export interface Highlight {
  node: SourceNode;
  /** Its key is shown, as for the parent of a missing field. */
  isKey?: boolean;
  /** Its document is a manifest or a part of one, a JSON patch, or settings for Kustomize. */
  form: "object" | "operations" | "settings";
  /** The finding quotes its value, so a frame need not mask that. */
  isQuoted?: boolean;
  /** The field was printed here, where the user cannot change it. */
  template?: SourceLocation;
  /** The node is only the nearest document. This is the place, in a text that is none. */
  place?: SourceLocation;
  /** The node names this file, whose text is the value. */
  contentFile?: string;
}

/** The field rests on a value that cannot be known. */
export const UNKNOWN = "unknown";

/** Gives what supplied the field at these keys, which need not exist, or undefined if that cannot be told. */
export type Supplier = (keys: Key[], part: ImagePart) => Highlight | typeof UNKNOWN | undefined;

class DerivedDocument implements SourceDocument {
  readonly path: string;
  readonly text: SourceDocument["text"];
  readonly at = { start: 0, end: 0 };

  constructor(
    readonly value: unknown,
    readonly supplier: Supplier,
    { path, text }: SourceDocument,
  ) {
    this.path = path;
    this.text = text;
  }
}

/** The new document counts as lying in the file of `near`. */
export function derived(value: unknown, near: SourceNode, supplier: Supplier): SourceNode {
  return new SourceNode(new DerivedDocument(value, supplier, near.document));
}

export function nodeAt(from: SourceNode, keys: Key[]): SourceNode {
  return keys.reduce((node, key) => node.get(key), from);
}

export function highlightOf(node: SourceNode): Highlight {
  const whole = node.document.value;
  const isObject = isMap(whole) && "metadata" in whole && !String(whole.apiVersion).startsWith("kustomize.config.");
  return { node, form: isObject ? "object" : "settings" };
}

/** Makes a document of maps and lists that hold nodes of others. `owner` answers for whatever is no node. */
export function composed(parts: unknown, owner: SourceNode): SourceNode {
  const plain = (part: unknown): unknown => {
    if (part instanceof SourceNode) return part.value;
    if (Array.isArray(part)) return part.map(plain);
    if (!isMap(part)) return part;
    const entries = Object.entries(part).map(([key, inner]) => [key, plain(inner)]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  };
  return derived(plain(parts), owner, (keys) => {
    let [part, depth] = [parts, 0];
    while (!(part instanceof SourceNode) && depth < keys.length)
      part = (part as Record<Key, unknown> | undefined)?.[keys[depth++] as Key];
    return highlightOf(part instanceof SourceNode ? nodeAt(part, keys.slice(depth)) : owner);
  });
}

/** Gives the fields of a map as nodes, to be composed anew. */
export function fieldsOf(node: SourceNode): Record<string, SourceNode> {
  return Object.fromEntries(Object.keys(isMap(node.value) ? node.value : {}).map((key) => [key, node.get(key)]));
}

/** Follows a node through every document that it was derived from. */
export function writtenAs(highlight: Highlight, part: ImagePart = "name"): ReturnType<Supplier> {
  const { document, keys, value } = highlight.node;
  const { at } = document;
  if (document instanceof DerivedDocument) {
    const supplied = document.supplier(keys, part);
    if (supplied === undefined || supplied === UNKNOWN) return supplied;
    const { template = supplied.template, contentFile = supplied.contentFile, place = supplied.place } = highlight;
    return writtenAs({ ...supplied, isKey: highlight.isKey || supplied.isKey, template, contentFile, place }, part);
  }
  if (value === undefined && keys.length > 0) {
    const parent = nodeAt(new SourceNode(document), keys.slice(0, -1));
    return writtenAs({ ...highlight, node: parent, isKey: true }, part);
  }
  if (!("holder" in at)) return highlight;
  const outer = writtenAs({ node: at.holder, form: "object" }, part);
  if (outer === undefined || outer === UNKNOWN) return outer;
  if (outer.node === at.holder) return highlight;
  if (outer.template || outer.place || typeof outer.node.value !== "string") return outer;
  const { path, text } = outer.node.document;
  const embedded = { path, text, value: document.value, at: { holder: outer.node, index: at.index } };
  return { ...highlight, node: new SourceNode(embedded, keys, value) };
}
