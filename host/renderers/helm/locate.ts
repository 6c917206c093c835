/** Finds the line of a template that printed a field. Where two lines could have, it stops at their parent. */

import { childOf } from "../../document/node.ts";
import { resolvePlain } from "../../document/yaml/scalars.ts";
import type { Position } from "../../model/source-text.ts";
import type { PathStep } from "../../render/field-path.ts";
import { type Branch, OUTPUT } from "./lines.ts";
import type { Heading } from "./outline.ts";

/** Whether the text after a key could have printed this value. */
function couldPrint({ value: written }: Heading, value: unknown): boolean {
  if (written === "" || /^[|>&*![{]|\\|''/.test(written)) return true;
  if (!written.includes(OUTPUT))
    return /^["']/.test(written)
      ? written.slice(1, -1) === value
      : String(resolvePlain(written)) === String(value ?? null);
  if (typeof value !== "string") return true;
  const [first = "", ...pieces] = written
    .replace(/^(["'])(.*)\1$/, "$2")
    .split(OUTPUT)
    .map((piece) => piece.trim());
  return (
    value.startsWith(first) && value.endsWith(pieces.at(-1) ?? "") && pieces.every((piece) => value.includes(piece))
  );
}

/** Whether it is printed whenever the lines of `given` are. */
function isCertain({ branch }: Heading, given: Branch | undefined): boolean {
  for (let each = given; each; each = each.outer) if (each === branch) return true;
  return false;
}

/** Whether nothing that it is certain to print contradicts the value. */
function fits(heading: Heading, value: unknown): boolean {
  return (
    couldPrint(heading, value) &&
    heading.children.every(
      (child) =>
        child.key === undefined || !isCertain(child, heading.branch) || couldPrint(child, childOf(value, child.key)),
    )
  );
}

function only(headings: Heading[]): Heading | undefined {
  return headings.length === 1 ? headings[0] : undefined;
}

function keysNamed(parent: Heading, key: unknown, value: unknown): Heading[] {
  return parent.children.filter((child) => child.key === key && couldPrint(child, value));
}

function entryFor(parent: Heading, { key, value }: PathStep): Heading | undefined {
  const entry = only(keysNamed(parent, key, value));
  return entry && (parent.openFrom === undefined || isCertain(entry, parent.branch)) ? entry : undefined;
}

function itemFor(list: Heading, { key, value }: PathStep): Heading | undefined {
  const items = list.children.filter(({ isItem }) => isItem);
  const unsure = items.findIndex((item) => !isCertain(item, list.branch) || item.line > (list.openFrom ?? Infinity));
  const counted = unsure < 0 ? items.length : unsure;
  const candidates = (
    (key as number) < counted ? items.slice(key as number, (key as number) + 1) : items.slice(counted)
  ).filter((item) => fits(item, value));
  if ((key as number) < counted || (list.openFrom === undefined && candidates.length === 1)) return candidates[0];
  const isNamed = (item: Heading): boolean =>
    item.children.some(
      (child) => child.key === "name" && /^[^\0]+$/.test(child.value) && isCertain(child, item.branch),
    );
  return only(candidates.filter((item) => isNamed(item) && isCertain(item, list.branch)));
}

/** The document that printed an object, from its `kind` line on. */
function documentFor(documents: Heading[], object: unknown): Heading | undefined {
  const metadata = childOf(object, "metadata");
  const candidates = documents.flatMap((document) => {
    const kinds = keysNamed(document, "kind", childOf(object, "kind"));
    const isNamesake = keysNamed(document, "metadata", metadata).some((heading) => fits(heading, metadata));
    const lacks = (key: string): boolean => !document.children.some((child) => child.key === key);
    // One that an include prints whole could be any object.
    if (lacks("kind")) return document.openFrom === undefined ? [] : [undefined];
    return isNamesake || lacks("metadata")
      ? kinds.map(({ line, indent, branch }) => ({ ...document, line, indent, branch }))
      : [];
  });
  return candidates.length === 1 ? candidates[0] : undefined;
}

export function locate(documents: Heading[], object: unknown, fieldPath: PathStep[]): Position | undefined {
  let heading = documentFor(documents, object);
  if (!heading) return undefined;
  for (const [index, step] of fieldPath.entries()) {
    if (step.value === undefined) break;
    const child: Heading | undefined = step.listLength === undefined ? entryFor(heading, step) : itemFor(heading, step);
    if (!child) break;
    heading = child;
    if (index === fieldPath.length - 1 && typeof step.value !== "object" && child.value !== "")
      return { line: child.line, column: child.valueIndent + 1 };
  }
  return { line: heading.line, column: (heading.isItem ? heading.valueIndent : heading.indent) + 1 };
}
