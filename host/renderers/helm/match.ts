/** Finds the value that gave a scalar field. With no good evidence, or with two that are equally good, it gives none. */

import { type Key, valueAtKeys } from "../../document/node.ts";
import type { ImagePart } from "../../model/catalogue.ts";
import type { PathStep } from "../../render/field-path.ts";
import type { Settings } from "../../util/values.ts";
import { ANY, isAtOrBelow, joined } from "./actions.ts";
import type { Chart, Template } from "./chart.ts";
import { affinity, belongsElsewhere, commonTail, type Surroundings, speaksOfPods, surroundingsOf } from "./likeness.ts";
import { pathsFromTop } from "./readings.ts";
import { type Site, siteOf } from "./site.ts";
import { ITEM, isScalar, type ReleaseValues, type ValueNode } from "./values.ts";

/** Charts and objects use these keys for all sorts of things, so one of them alone proves nothing. */
const COMMON_WORDS = [
  ITEM,
  ..."name type enabled port path value key kind protocol namespace mode operator".split(" "),
];
const RELEASE_FIELD = /\{\{-?\s*\$?\.Release\.(Name|Namespace)\s*-?\}\}/g;
const IMAGE = /^(.*?)(?::([^:/@]*))?(?:@(.*))?$/s;

/** This is one object of a release, with all that may have gone into it. */
export interface Printed {
  chart: Chart;
  values: ReleaseValues;
  template: Template;
  object: Settings;
  all: Settings[];
}

export interface Match {
  keys: Key[];
  isKey?: boolean;
  /** Gives the keys that stand for the field's ancestor so many levels up, if the two paths agree that far. */
  above?(levels: number): Key[] | undefined;
}

interface Candidate extends ValueNode {
  isKey?: boolean;
  /** It lies one level below what stands for the field, as an image's tag does. */
  isPiece?: boolean;
}

function imageCandidates(image: string, part: ImagePart, values: ReleaseValues): Candidate[] {
  const [, name = "", tag, digest] = IMAGE.exec(image) ?? [];
  const names = name.split("/").map((_, at, all) => all.slice(at).join("/"));
  const tags = [tag && digest && `${tag}@${digest}`, tag, !tag && digest].filter((text) => typeof text === "string");
  const [texts, key] = part === "tag" && tags.length > 0 ? [tags, /tag|version|digest/] : [names, /repo|name|image/];
  const pieces = texts.flatMap((text) => values.printedAs(text)).filter(({ words }) => key.test(words.at(-1) ?? ""));
  const asPiece = (node: ValueNode): Candidate =>
    node.words.at(-1)?.endsWith("image") ? node : { ...node, words: node.words.slice(0, -1), isPiece: true };
  return [...new Set([...values.printedAs(image), ...pieces])].map((node) =>
    pieces.includes(node) ? asPiece(node) : node,
  );
}

/** Says whether `tpl` could have made the text of the template. One with no text of its own could make any. */
function couldGive(template: string, text: string, { release }: ReleaseValues): boolean {
  const filled = template.replace(RELEASE_FIELD, (_, field) => (field === "Name" ? release.name : release.namespace));
  const pieces = filled.split(/\{\{.*?\}\}/s).map((piece) => piece.trim());
  if (pieces.length === 1) return filled === text;
  const fits = text.startsWith(pieces[0] ?? "") && text.endsWith(pieces.at(-1) ?? "");
  return fits && pieces.join("").length > 2 && pieces.every((piece) => text.includes(piece));
}

function candidatesFor(fieldPath: PathStep[], part: ImagePart, values: ReleaseValues): Candidate[] {
  const { key, value } = fieldPath.at(-1) as PathStep;
  const text = String(value);
  if (key === "image") return imageCandidates(text, part, values);
  // The key of a map often becomes the name of an item.
  const keys = key === "name" && fieldPath.at(-2)?.listLength !== undefined ? values.withKey(text) : [];
  return [
    ...values.printedAs(text),
    ...keys.map((node) => ({ ...node, words: [...node.words, "name"], isKey: true })),
    ...values.texts().filter((node) => node.value !== text && couldGive(String(node.value), text, values)),
  ];
}

/** The rank is compared from its start. */
function weighed(candidate: Candidate, fieldPath: PathStep[], site: Site, around: Surroundings, printed: Printed) {
  const { keys, words, value, isKey, isPiece } = candidate;
  const { scope } = printed.template;
  if (!isAtOrBelow(scope, keys) && keys[0] !== "global") return [];
  // Values often leave out the last key, as `env: {A: b}` and `hostPath: /dev` do.
  const last = around.words.at(-1) ?? "";
  const whole = commonTail(around.words, words);
  const shorter = commonTail(around.words.slice(0, -1), words);
  const skipped = Number(last !== words.at(-1) && (last === "value" || last === "path") && shorter > 0);
  const tail = skipped ? shorter : whole;
  // The object's name does not tell its containers apart.
  const own = affinity(site.isAmbiguous ? { ...around, objectNames: new Set() } : around, words.slice(scope.length));
  const isOtherItem = (word: string, at: number): boolean =>
    typeof keys[at] === "number" && word !== ITEM && !around.words.some((each) => each.includes(word));
  if (site.isAmbiguous && words.some(isOtherItem)) return [];
  const depthOf = (paths = site.direct): number =>
    Math.max(-1, ...paths.map((path) => (isAtOrBelow(path, keys) ? path.length : -1)));
  const [directDepth, depth] = [depthOf(), depthOf(site.reachable)];
  const rest = words.length - directDepth;
  const isDirect = directDepth > 0 && (rest <= 0 ? site.isSpeltOut || tail > 0 : rest <= tail);
  if (!isDirect && ((site.reachable && depth < 0) || belongsElsewhere(around, words.slice(scope.length)))) return [];

  const text = String(value);
  const isEqual = isPiece || text === String(fieldPath.at(-1)?.value);
  const { name, namespace } = printed.values.release;
  const isRare =
    isEqual &&
    typeof value === "string" &&
    /[^a-zA-Z]/.test(text) &&
    text.length > 3 &&
    ![name, namespace].includes(text) &&
    printed.values.printedAs(text).length === 1;
  const isCommon = [around.words.at(-1 - skipped), words.at(-1)].some((word) => COMMON_WORDS.includes(word ?? ""));
  const isTelling = tail > 1 || (tail === 1 && (affinity(around, words.slice(-4)) > 0 || !isCommon));
  const isNamed = depth === keys.length && isEqual && (site.isSpeltOut || isPiece) && typeof value !== "boolean";
  const isEnough = isKey ? tail > 2 || (isDirect && tail > 1) : isDirect || isTelling || isRare || isNamed;
  if (!isEnough || (!isEqual && !isKey && tail === 0 && !isDirect)) return [];

  const anchor = isPiece ? keys.slice(0, -1) : keys;
  const above = (levels: number): Key[] | undefined => {
    const agreeing = levels - skipped;
    return agreeing <= tail ? anchor.slice(0, anchor.length - agreeing + Number(isKey === true)) : undefined;
  };
  const isInPlace = keys.findLast(Number.isInteger) === fieldPath.findLast(({ listLength }) => listLength)?.key;
  const isOfLevel = speaksOfPods(words, around.isInContainer ? "container" : "pod");
  const rank = [
    Number(isDirect),
    Math.min(tail, 1),
    Number(isEqual || isKey === true),
    tail + skipped + own,
    Number(isOfLevel),
    Number(isInPlace),
  ];
  return [{ keys, isKey, above, rank }];
}

function compared(a: number[], b: number[]): number {
  return b.map((each, at) => each - (a[at] ?? 0)).find((difference) => difference !== 0) ?? 0;
}

/** The line names the value, and prints it in another form, as a piece, or by way of a condition. */
function transformed(
  { direct, actions, isSpeltOut }: Site,
  fieldPath: PathStep[],
  { values }: Printed,
): Match | undefined {
  const { key, value } = fieldPath.at(-1) as PathStep;
  const named = direct.map((keys) => ({ keys, value: valueAtKeys(values.merged, keys) }));
  const set = named.filter((each) => isScalar(each.value) && each.value !== "");
  const isSole = named.length === 1 && joined(actions).helpers.length === 0 && key !== "image";
  const fitting = set.filter((each) => {
    const text = String(each.value);
    if (!isSpeltOut) return text.includes(`${key}:`) && text.includes(String(value));
    const isPassedOver = !each.value && actions.some(({ text }) => /\b(?:default|coalesce|or)\b/.test(text));
    return (isSole && !isPassedOver) || (key !== "image" && text.length > 1 && String(value).includes(text));
  });
  const [only, second] = fitting.filter(({ keys }) => values.layerOf(keys));
  return second ? undefined : only;
}

/** A literal is owed to the value that turns its branch on, unless the whole object is in that branch. */
function condition({ branches: [branch], nodes }: Site, { template, values }: Printed): Match | undefined {
  if (!branch || branch.from < (nodes[0]?.line ?? 0)) return undefined;
  const paths = pathsFromTop(template, joined(branch.conditions));
  const [keys, second] = paths.filter((path) => path.length > 0 && !path.includes(ANY) && values.layerOf(path));
  return keys && !second ? { keys, isKey: !isScalar(valueAtKeys(values.merged, keys)) } : undefined;
}

/** The match may be one of the chart's own defaults. */
export function matchOf(printed: Printed, fieldPath: PathStep[], part: ImagePart): Match | undefined {
  const { chart, values, template, object, all } = printed;
  const site = siteOf(chart, template, object, fieldPath);
  if (site.nodes.length > 0 && site.actions.length === 0) return site.isSpeltOut ? condition(site, printed) : undefined;
  const around = surroundingsOf(object, all, fieldPath);
  const [best, second] = candidatesFor(fieldPath, part, values)
    .flatMap((candidate) => weighed(candidate, fieldPath, site, around, printed))
    .sort((a, b) => compared(a.rank, b.rank));
  if (!best) return transformed(site, fieldPath, printed);
  return second && compared(best.rank, second.rank) === 0 ? undefined : best;
}
