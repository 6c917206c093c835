/** Turns a caller's texts and objects into inputs. Each is copied at once, since the caller may go on to change it. */

import type { Input } from "../model/input.ts";
import { isMap, isNonEmptyString } from "../util/values.ts";
import { asUtf8 } from "../workspace/text.ts";
import { LARGEST_FILE, TOO_LARGE } from "../workspace/workspace.ts";
import type { Source } from "./api.ts";
import { jsonOf } from "./json.ts";

const UNNAMED = "<text>";

function inputOf(file: string, copy: () => Buffer): Input {
  try {
    const bytes = copy();
    return { file, isExpected: true, read: () => bytes };
  } catch (error) {
    const read = (): never => {
      throw error;
    };
    return { file, isExpected: true, read };
  }
}

export function isSource(value: unknown): value is Source {
  if (!isMap(value) || !isNonEmptyString(value.file)) return false;
  return (
    typeof value.text === "string" ||
    (ArrayBuffer.isView(value.text) && value.text.byteLength === (value.text as Uint8Array).length)
  );
}

export function sourceInput({ file, text }: Source): Input {
  return inputOf(file, () => {
    const size = typeof text === "string" ? Buffer.byteLength(text) : text.length;
    if (size > LARGEST_FILE) throw new Error(TOO_LARGE);
    return typeof text === "string" ? Buffer.from(text) : asUtf8(Buffer.from(text));
  });
}

export function textInputs(manifests: unknown): Input[] {
  const isList = Array.isArray(manifests);
  const names = new Set<string>();
  return Array.from(isList ? manifests : [manifests], (given, index) => {
    const source = typeof given === "string" ? { file: isList ? `texts[${index}]` : UNNAMED, text: given } : given;
    if (!isSource(source))
      throw new TypeError("check takes a string, { file, text } or a list of them; checkObjects takes objects");
    // An ignore comment of one would hide findings on the same lines of the other.
    if (names.has(source.file)) throw new TypeError(`check was given two texts called ${JSON.stringify(source.file)}`);
    names.add(source.file);
    return sourceInput(source);
  });
}

/** In a file such a document is skipped, but here the caller has said that it is an object. */
function requireManifest(value: unknown): void {
  const sort = Array.isArray(value) ? "a list" : value === null ? "empty" : `a ${typeof value}`;
  if (!isMap(value)) throw new Error(`it is ${sort}, not an object`);
  const missing = ["apiVersion", "kind"].filter((key) => !isNonEmptyString(value[key]));
  if (missing.length > 0) throw new Error(`it has no ${missing.join(" and no ")}`);
}

export function objectInputs(objects: unknown): Input[] {
  return Array.from(Array.isArray(objects) ? objects : [objects], (object, index) =>
    inputOf(`objects[${index}]`, () => {
      if (typeof object?.toJson === "function" && typeof object.toJSON !== "function")
        throw new Error("it is not a plain object; pass what its toJson() gives");
      const json = jsonOf(object);
      requireManifest(JSON.parse(json));
      return Buffer.from(json);
    }),
  );
}
