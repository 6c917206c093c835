/** The things that write into an object: its manifest, patches and transformers. Each can say where it writes a field. */

import { isMap } from "../../../config/settings.ts";
import { keysOf } from "../../../json-pointer.ts";
import type { Mark } from "../place.ts";
import { childOf, type Spot } from "../spot.ts";
import { follow, isSameItem, type Step } from "../trail.ts";

export interface Writing extends Mark {
  /** How many steps of the trail lead to the spot. */
  depth: number;
  /** What it puts there. Null takes the field away. */
  value: unknown;
}

/** Which half of an image's reference a finding is about. */
export type Aspect = "name" | "tag";

export type Writer = (trail: Step[], aspect: Aspect) => Writing | undefined;

export function halfOf(image: string, aspect: Aspect): string {
  const name = image.replace(/(?::[^/@]*)?(?:@.*)?$/, "");
  return aspect === "name" ? name : image.slice(name.length);
}

/** A manifest, or a strategic merge patch. */
export function objectWriter(object: Spot): Writer {
  return (trail) => {
    const { spot, depth } = follow(object, trail);
    return { spot, depth, form: "object", value: childOf(spot.value, "$patch") === "delete" ? null : spot.value };
  };
}

/** A patch's own apiVersion, kind and name only say what it is for. */
export function mergeWriter(patch: Spot): Writer {
  const write = objectWriter(patch);
  return (trail, aspect) => {
    const path = trail.map(({ key }) => key).join("/");
    return /^(?:apiVersion|kind|metadata\/name(?:space)?)$/.test(path) ? undefined : write(trail, aspect);
  };
}

/** One operation of a JSON patch. */
export function operationWriter(operation: Spot): Writer {
  const [verb, path, value] = [operation.get("op").text, operation.get("path"), operation.get("value")];
  const keys = keysOf(path.text);
  const leadsTo = (step: Step | undefined, index: number): boolean =>
    step?.listLength !== undefined && index === keys.length - 1 && value.value !== undefined
      ? isSameItem(value.value, step.value)
      : String(step?.key) === keys[index];
  return (trail) => {
    if (verb === "test" || !keys.every((_, index) => leadsTo(trail[index], index))) return undefined;
    if (verb === "remove") return { spot: path, depth: keys.length, form: "operations", value: null };
    if (value.value === undefined)
      return { spot: path, depth: trail.length, form: "operations", value: trail.at(-1)?.value };
    const { spot, depth } = follow(value, trail.slice(keys.length));
    return { spot, depth: keys.length + depth, form: "operations", value: spot.value };
  };
}

/** A setting that gives the fields whose path matches `pattern` the value at `spot`. */
export function settingWriter(pattern: RegExp, spotFor: (key: string) => Spot): Writer {
  return (trail) => {
    const spot = spotFor(String(trail.at(-1)?.key));
    if (spot.value === undefined || !pattern.test(trail.map(({ key }) => `/${key}`).join(""))) return undefined;
    return { spot, depth: trail.length, form: "settings", value: spot.value };
  };
}

/** An entry of `images`. */
export function imageWriter(entry: Spot): Writer {
  const [newName, newTag, digest] = [entry.field("newName"), entry.field("newTag"), entry.field("digest")];
  const name = newName.text || halfOf(entry.field("name").text, "name");
  return (trail, aspect) => {
    const { key, value } = trail.at(-1) ?? {};
    if (key !== "image" || typeof value !== "string" || halfOf(value, "name") !== name) return undefined;
    const tag = halfOf(value, "tag");
    const spot = (aspect === "name" ? [newName] : [digest, newTag, entry.field("tagSuffix")]).find(
      ({ text }) => text !== "" && (aspect === "name" || tag.split("@").some((half) => half.endsWith(text))),
    );
    return spot && { spot, depth: trail.length, form: "settings", value };
  };
}

/** A replacement's `fieldPaths` entry, such as `spec.containers.[name=app].image`. */
export function replacementWriter(fieldPath: Spot): Writer {
  const segments = fieldPath.text.match(/\[[^\]]*\]|[^.]+/g) ?? [];
  const leadsTo = ({ key, value, listLength }: Step, index: number): boolean => {
    const segment = (segments[index] ?? "").replace(/^\[(.*)\]$/, "$1");
    const [field = "", wanted] = segment.split("=");
    if (listLength === undefined || wanted === undefined) return segment === "*" || segment === String(key);
    return String(isMap(value) ? value[field] : value) === wanted;
  };
  return (trail) =>
    trail.length >= segments.length && trail.slice(0, segments.length).every(leadsTo)
      ? { spot: fieldPath, depth: trail.length, form: "settings", value: trail.at(-1)?.value }
      : undefined;
}
