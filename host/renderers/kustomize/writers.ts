/** A manifest, a patch and a transformer all write into an object, and each can say where it writes a field. */

import { childOf, type SourceNode } from "../../document/node.ts";
import type { ImagePart } from "../../model/catalogue.ts";
import type { Highlight } from "../../render/derived.ts";
import { follow, isSameItem, type PathStep } from "../../render/field-path.ts";
import { keysOf } from "../../util/json-pointer.ts";
import { isMap } from "../../util/values.ts";

export interface Writing extends Highlight {
  /** So many steps of the field's path lead to the node. */
  depth: number;
  /** Null takes the field away. */
  value: unknown;
}

export type Writer = (fieldPath: PathStep[], part: ImagePart) => Writing | undefined;

export function halfOf(image: string, part: ImagePart): string {
  const name = image.replace(/(?::[^/@]*)?(?:@.*)?$/, "");
  return part === "name" ? name : image.slice(name.length);
}

/** The object is a manifest or a strategic merge patch. */
export function objectWriter(object: SourceNode): Writer {
  return (fieldPath) => {
    const { node, depth } = follow(object, fieldPath);
    return { node, depth, form: "object", value: childOf(node.value, "$patch") === "delete" ? null : node.value };
  };
}

/** A patch's own apiVersion, kind and name only say what it is for. */
export function mergeWriter(patch: SourceNode): Writer {
  const write = objectWriter(patch);
  return (fieldPath, part) => {
    const path = fieldPath.map(({ key }) => key).join("/");
    return /^(?:apiVersion|kind|metadata\/name(?:space)?)$/.test(path) ? undefined : write(fieldPath, part);
  };
}

/** The operation is one of a JSON patch. */
export function operationWriter(operation: SourceNode): Writer {
  const [verb, path, value] = [operation.get("op").text, operation.get("path"), operation.get("value")];
  const keys = keysOf(path.text);
  const leadsTo = (step: PathStep | undefined, index: number): boolean =>
    step?.listLength !== undefined && index === keys.length - 1 && value.value !== undefined
      ? isSameItem(value.value, step.value)
      : String(step?.key) === keys[index];
  return (fieldPath) => {
    if (verb === "test" || !keys.every((_, index) => leadsTo(fieldPath[index], index))) return undefined;
    if (verb === "remove") return { node: path, depth: keys.length, form: "operations", value: null };
    if (value.value === undefined)
      return { node: path, depth: fieldPath.length, form: "operations", value: fieldPath.at(-1)?.value };
    const { node, depth } = follow(value, fieldPath.slice(keys.length));
    return { node, depth: keys.length + depth, form: "operations", value: node.value };
  };
}

/** A setting gives its value to the fields whose path matches `pattern`. */
export function settingWriter(pattern: RegExp, nodeFor: (key: string) => SourceNode): Writer {
  return (fieldPath) => {
    const node = nodeFor(String(fieldPath.at(-1)?.key));
    if (node.value === undefined || !pattern.test(fieldPath.map(({ key }) => `/${key}`).join(""))) return undefined;
    return { node, depth: fieldPath.length, form: "settings", value: node.value };
  };
}

/** The entry is one of `images`. */
export function imageWriter(entry: SourceNode): Writer {
  const [newName, newTag, digest] = [entry.field("newName"), entry.field("newTag"), entry.field("digest")];
  const name = newName.text || halfOf(entry.field("name").text, "name");
  return (fieldPath, part) => {
    const { key, value } = fieldPath.at(-1) ?? {};
    if (key !== "image" || typeof value !== "string" || halfOf(value, "name") !== name) return undefined;
    const tag = halfOf(value, "tag");
    const node = (part === "name" ? [newName] : [digest, newTag, entry.field("tagSuffix")]).find(
      ({ text }) => text !== "" && (part === "name" || tag.split("@").some((half) => half.endsWith(text))),
    );
    return node && { node, depth: fieldPath.length, form: "settings", value };
  };
}

/** The entry is one of a replacement's `fieldPaths`, such as `spec.containers.[name=app].image`. */
export function replacementWriter(entry: SourceNode): Writer {
  const segments = entry.text.match(/\[[^\]]*\]|[^.]+/g) ?? [];
  const leadsTo = ({ key, value, listLength }: PathStep, index: number): boolean => {
    const segment = (segments[index] ?? "").replace(/^\[(.*)\]$/, "$1");
    const [field = "", wanted] = segment.split("=");
    if (listLength === undefined || wanted === undefined) return segment === "*" || segment === String(key);
    return String(isMap(value) ? value[field] : value) === wanted;
  };
  return (fieldPath) =>
    fieldPath.length >= segments.length && fieldPath.slice(0, segments.length).every(leadsTo)
      ? { node: entry, depth: fieldPath.length, form: "settings", value: fieldPath.at(-1)?.value }
      : undefined;
}
