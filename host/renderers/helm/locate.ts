/** Finds the line of a template that printed a field. Where two lines could have, it stops at their parent. */

import { childOf } from "../../document/node.ts";
import { resolvePlain } from "../../document/yaml/scalars.ts";
import type { Position } from "../../model/source-text.ts";
import type { PathStep } from "../../render/field-path.ts";
import { type Branch, OUTPUT } from "./lines.ts";
import type { OutlineNode } from "./outline.ts";

function couldPrint({ value: written }: OutlineNode, value: unknown): boolean {
  if (written === "" || /^[|>&*![{]|\\|''/.test(written)) return true;
  const isLiteral = !written.includes(OUTPUT);
  if (isLiteral && /^["']/.test(written)) return written.slice(1, -1) === value;
  if (isLiteral) return String(resolvePlain(written)) === String(value ?? null);
  if (typeof value !== "string") return true;
  const unquoted = written.replace(/^(["'])(.*)\1$/, "$2");
  const [first = "", ...rest] = unquoted.split(OUTPUT).map((piece) => piece.trim());
  return value.startsWith(first) && value.endsWith(rest.at(-1) ?? "") && rest.every((piece) => value.includes(piece));
}

/** A certain line is printed whenever the lines of `given` are. */
export function isCertain({ branch }: OutlineNode, given: Branch | undefined): boolean {
  for (let each = given; each; each = each.outer) if (each === branch) return true;
  return false;
}

/** A node fits unless something that it is certain to print contradicts the value. */
function fits(node: OutlineNode, value: unknown): boolean {
  const contradicts = (child: OutlineNode): boolean =>
    child.key !== undefined && isCertain(child, node.branch) && !couldPrint(child, childOf(value, child.key));
  return couldPrint(node, value) && !node.children.some(contradicts);
}

function only(nodes: (OutlineNode | undefined)[]): OutlineNode | undefined {
  return nodes.length === 1 ? nodes[0] : undefined;
}

function keysNamed(parent: OutlineNode, key: unknown, value: unknown): OutlineNode[] {
  return parent.children.filter((child) => child.key === key && couldPrint(child, value));
}

function entryFor(parent: OutlineNode, { key, value }: PathStep): OutlineNode | undefined {
  const entry = only(keysNamed(parent, key, value));
  return entry && (parent.openFrom === undefined || isCertain(entry, parent.branch)) ? entry : undefined;
}

function itemFor(list: OutlineNode, { key, value }: PathStep): OutlineNode | undefined {
  const items = list.children.filter(({ isItem }) => isItem);
  const unsure = items.findIndex((item) => !isCertain(item, list.branch) || item.line > (list.openFrom ?? Infinity));
  const counted = unsure < 0 ? items.length : unsure;
  const index = key as number;
  if (index < counted) return items.slice(index, index + 1).find((item) => fits(item, value));
  const candidates = items.slice(counted).filter((item) => fits(item, value));
  if (list.openFrom === undefined && candidates.length === 1) return candidates[0];
  const isNamed = (item: OutlineNode): boolean =>
    item.children.some(
      (child) => child.key === "name" && /^[^\0]+$/.test(child.value) && isCertain(child, item.branch),
    );
  return only(candidates.filter((item) => isNamed(item) && isCertain(item, list.branch)));
}

/** Finds the document that printed an object, and places it at its `kind` line. */
function documentFor(documents: OutlineNode[], object: unknown): OutlineNode | undefined {
  const metadata = childOf(object, "metadata");
  const candidates = documents.flatMap((document) => {
    const kinds = keysNamed(document, "kind", childOf(object, "kind"));
    const isNamesake = keysNamed(document, "metadata", metadata).some((node) => fits(node, metadata));
    const lacks = (key: string): boolean => !document.children.some((child) => child.key === key);
    // One that an include prints whole could be any object.
    if (lacks("kind")) return document.openFrom === undefined ? [] : [undefined];
    return isNamesake || lacks("metadata")
      ? kinds.map(({ line, indent, branch }) => ({ ...document, line, indent, branch }))
      : [];
  });
  return only(candidates);
}

/** Each finding of an object asks for its document many times. */
const found = new WeakMap<OutlineNode[], { object: unknown; document?: OutlineNode }>();

function lastDocumentFor(documents: OutlineNode[], object: unknown): OutlineNode | undefined {
  const last = found.get(documents);
  if (last && last.object === object) return last.document;
  const document = documentFor(documents, object);
  found.set(documents, { object, document });
  return document;
}

/** These nodes lead from the document to the field, or as far towards it as the template spells out. */
export function nodesTowards(documents: OutlineNode[], object: unknown, fieldPath: PathStep[]): OutlineNode[] {
  const nodes: OutlineNode[] = [];
  let node = lastDocumentFor(documents, object);
  while (node) {
    const step = fieldPath[nodes.push(node) - 1];
    if (step?.value === undefined) break;
    node = step.listLength === undefined ? entryFor(node, step) : itemFor(node, step);
  }
  return nodes;
}

export function positionOf(nodes: OutlineNode[], fieldPath: PathStep[]): Position | undefined {
  const [node, last] = [nodes.at(-1), fieldPath.at(-1)];
  if (!node) return undefined;
  const isAtScalar = last && nodes.length > fieldPath.length && typeof last.value !== "object" && node.value !== "";
  return { line: node.line, column: (isAtScalar || node.isItem ? node.valueIndent : node.indent) + 1 };
}

export function locate(documents: OutlineNode[], object: unknown, fieldPath: PathStep[]): Position | undefined {
  return positionOf(nodesTowards(documents, object, fieldPath), fieldPath);
}
