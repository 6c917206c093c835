/** Masks the secrets in objects. Unlike a report it keeps every other value, since programs read the result. */

import { mergedSpans } from "../../document/masked-spans.ts";
import { type Key, valueAtKeys } from "../../document/node.ts";
import { HIDDEN } from "../../model/excerpt.ts";
import type { Span } from "../../model/records.ts";
import { spellingsOf } from "../../model/rendered-secrets.ts";
import type { ModuleLoader } from "../../pipeline/policies.ts";
import { textAt } from "../../util/values.ts";
import { credentialsAmong, keyOfSuspect, type Suspect, suspectsAt } from "./credentials.ts";
import { rewritten } from "./scalars.ts";

export interface Maskable {
  json: string;
  /** These values of Secrets went into it. */
  secrets: string[];
}

const OPEN_FIELDS_OF_SECRET: Key[] = ["apiVersion", "kind", "metadata", "type", "sops"];
const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
/** The API server refuses a pull secret that is no JSON. */
const JSON_MASKS = new Map<unknown, string>([
  [".dockerconfigjson", '{"auths":{}}'],
  [".dockercfg", "{}"],
]);

const base64 = (text: string): string => Buffer.from(text).toString("base64");

function occurrencesIn(text: string, secrets: string[]): Span[] {
  const spans: Span[] = [];
  for (const secret of secrets) {
    for (let start = text.indexOf(secret); start >= 0; start = text.indexOf(secret, start + secret.length))
      spans.push({ start, end: start + secret.length });
  }
  return spans;
}

function withHidden(text: string, spans: Span[]): string {
  let [shown, at] = ["", 0];
  for (const { start, end } of mergedSpans(spans)) [shown, at] = [shown + text.slice(at, start) + HIDDEN, end];
  return shown + text.slice(at);
}

/** Gives the mask if the scalar is among a Secret's contents. That Secret may lie within another object. */
function maskInSecret(object: unknown, keys: Key[]): string | undefined {
  const isSecretAt = (depth: number): boolean => textAt(valueAtKeys(object, keys.slice(0, depth)), "kind") === "Secret";
  const depth = keys.findIndex((key, at) => (key === "data" || key === "stringData") && isSecretAt(at));
  if (depth >= 0) {
    const mask = JSON_MASKS.get(keys[depth + 1]) ?? HIDDEN;
    return keys[depth] === "data" ? base64(mask) : mask;
  }
  // A field that a Secret does not have is most likely its data, misspelt or indented wrongly.
  const isStray = !OPEN_FIELDS_OF_SECRET.includes(keys[0] ?? "") && textAt(object, "apiVersion") === "v1";
  if (isStray && isSecretAt(0)) return HIDDEN;
  // This copy of the object holds whatever is masked elsewhere in it.
  return keys.at(-1) === LAST_APPLIED ? "{}" : undefined;
}

function suspectsIn(objects: Maskable[]): Suspect[] {
  const suspects = new Map<string, Suspect>();
  for (const { json } of objects) {
    const object = JSON.parse(json);
    const scalar = (text: string, keys: Key[]): string => {
      for (const suspect of suspectsAt(object, keys, text)) suspects.set(keyOfSuspect(suspect), suspect);
      return text;
    };
    rewritten(json, { scalar });
  }
  return [...suspects.values()];
}

/** Gives the JSON of each object, and how many values were masked. */
export async function masked(objects: Maskable[], modules: ModuleLoader): Promise<{ jsons: string[]; count: number }> {
  const credentials = await credentialsAmong(suspectsIn(objects), modules);
  const secrets = spellingsOf([...new Set(objects.flatMap((object) => object.secrets))]);
  let count = 0;
  const jsons = objects.map(({ json, secrets: given }) => {
    const [object, own] = [JSON.parse(json), spellingsOf(given)];
    const shown = (text: string, keys: Key[]): string => {
      if (text === "" || (keys.length === 1 && (keys[0] === "apiVersion" || keys[0] === "kind"))) return text;
      const mask = maskInSecret(object, keys);
      if (mask !== undefined) return mask;
      const found = suspectsAt(object, keys, text).filter((suspect) => credentials.has(keyOfSuspect(suspect)));
      if (found.some(({ start }) => start === undefined)) return keys[0] === "binaryData" ? base64(HIDDEN) : HIDDEN;
      const parts = found.map(({ start = 0, text: part }) => ({ start, end: start + part.length }));
      return withHidden(text, [...parts, ...occurrencesIn(text, secrets)]);
    };
    return rewritten(json, {
      scalar(text, keys) {
        const result = shown(text, keys);
        if (result !== text) count++;
        return result;
      },
      // Another object's secret may be a common word, and must not change this one's fields.
      key: (key) => withHidden(key, occurrencesIn(key, own)),
    });
  });
  return { jsons, count };
}
