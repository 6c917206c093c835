/** Says where a field of a release's object comes from, or that it cannot be known. */

import { isDeepStrictEqual } from "node:util";
import { childOf } from "../../document/node.ts";
import type { ImagePart } from "../../model/catalogue.ts";
import { isSameItem, type PathStep } from "../../render/field-path.ts";
import { ANY, isAtOrBelow, joined } from "./actions.ts";
import type { FieldSource } from "./deployed.ts";
import { positionOf } from "./locate.ts";
import { type Match, matchOf, type Printed } from "./match.ts";
import { parentOf } from "./parent.ts";
import { pathsFromTop } from "./readings.ts";
import { type Site, siteOf } from "./site.ts";
import type { Unknown } from "./unknowns.ts";
import { isScalar } from "./values.ts";

const COMPARISON = /\b(?:eq|ne|lt|le|gt|ge|has|contains|hasPrefix|hasSuffix|regexMatch|semverCompare)\b/;

export interface Doubts {
  unknowns: Unknown[];
  /** The object came out like this with other stand-ins, or not at all. */
  variants: unknown[];
}

/** Items may have moved, since others may have come or gone. */
function counterpartOf(object: unknown, fieldPath: PathStep[]): unknown {
  return fieldPath.reduce((value, step) => {
    if (!Array.isArray(value)) return childOf(value, step.key) ?? undefined;
    const inPlace = value[step.key as number];
    if (isSameItem(inPlace, step.value)) return inPlace;
    return (
      value.find((item) => isSameItem(item, step.value)) ?? (value.length === step.listLength ? inPlace : undefined)
    );
  }, object);
}

/** A map is not in doubt for holding something that is. A missing field is, if its parent may be missing too. */
function differsIn(variant: unknown, fieldPath: PathStep[]): boolean {
  const value = fieldPath.at(-1)?.value;
  const other = counterpartOf(variant, fieldPath);
  const present = fieldPath.filter((step) => step.value !== undefined);
  if (counterpartOf(variant, present) === undefined) return true;
  const isCompared = value === undefined || isScalar(value) || (Array.isArray(value) && value.every(isScalar));
  return fieldPath.length > 0 && isCompared && !isDeepStrictEqual(value, other);
}

/** A template may change the letter case or the joiners of a text, or cut it short. */
function holdsUnknown(fieldPath: PathStep[], unknowns: string[]): boolean {
  const plain = (text: string): string => text.toLowerCase().replace(/[-_.]/g, "");
  const texts = [...fieldPath.map(({ key }) => key), ...[fieldPath.at(-1)?.value].flat().filter(isScalar)];
  const marks = texts.flatMap((text) => plain(String(text)).match(/\$\{[^}]*\}?/g) ?? []);
  return marks.some((mark) => unknowns.some((unknown) => plain(unknown).startsWith(mark)));
}

/** No stand-in is likely to pass a comparison, so the branches of one are told from the template's text. */
function readsUnknown(
  { branches, direct, isSpeltOut, nodes }: Site,
  { template }: Printed,
  { unknowns }: Doubts,
): boolean {
  const comparisons = branches.flatMap(({ conditions }) => conditions).filter(({ text }) => COMPARISON.test(text));
  const paths = [
    ...pathsFromTop(template, joined(comparisons)),
    ...(isSpeltOut && nodes.at(-1)?.value ? direct.filter((path) => !path.includes(ANY)) : []),
  ];
  return unknowns.some(({ keys }) => paths.some((path) => path.length === keys.length && isAtOrBelow(path, keys)));
}

/** No value could add the field, take it away or change it. */
function isFixed({ nodes, branches, actions, isSpeltOut }: Site, fieldPath: PathStep[]): boolean {
  const [node, next] = [nodes.at(-1), fieldPath[nodes.length - 1]];
  if (!node || branches.length > 0 || actions.length > 0) return false;
  if (isSpeltOut)
    return !Array.isArray(fieldPath.at(-1)?.value) || node.children.every(({ branch }) => branch === node.branch);
  return next?.value === undefined && node.children.every(({ key }) => key !== undefined && key !== next?.key);
}

/** A field at the top of an object has no path to compare. It is owed to the only value with its key and its content. */
function strayOf({ values }: Printed, [field, below]: PathStep[]): Match | undefined {
  if (field?.value === undefined || below) return undefined;
  const [only, second] = values
    .withKey(String(field.key))
    .filter(({ keys, value }) => values.layerOf(keys) && isDeepStrictEqual(value, field.value));
  return only && !second ? { keys: only.keys, isKey: true } : undefined;
}

/** `file` is what reports call the template. */
export function fieldSourceOf(
  printed: Printed,
  doubts: Doubts,
  file: string,
  fieldPath: PathStep[],
  part: ImagePart,
): FieldSource {
  const { chart, template, object, values } = printed;
  const { lacksValues, unknowns } = values.release;
  const site = siteOf(chart, template, object, fieldPath);
  const isUnknown =
    holdsUnknown(fieldPath, unknowns) ||
    doubts.variants.some((variant) => differsIn(variant, fieldPath)) ||
    readsUnknown(site, printed, doubts);
  if (isUnknown) return { isUnknown };

  const value = fieldPath.at(-1)?.value;
  const match =
    (isScalar(value) ? matchOf(printed, fieldPath, part) : parentOf(printed, fieldPath)) ?? strayOf(printed, fieldPath);
  const layer = match && values.layerOf(match.keys);
  if (match && !match.isKey && doubts.unknowns.some(({ keys }) => isDeepStrictEqual(keys, match.keys)))
    return { isUnknown: true };
  // A list is replaced whole, so no other document can add to an item that the user wrote.
  const isGiven = layer === "values" && (value !== undefined || match?.keys.some(Number.isInteger));
  if (lacksValues && !isGiven && !isFixed(site, fieldPath)) return { isUnknown: true };
  const given = layer && { layer, keys: match.keys, isKey: match.isKey === true };
  return { given, template: { file, ...positionOf(site.nodes, fieldPath) } };
}
