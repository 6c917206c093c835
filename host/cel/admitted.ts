/** Turns the objects of assembly/rule-helpers/admission-policies/object-json.ts into CEL's values, and watches their use. */
import { canonicalQuantity } from "./quantities.ts";
import { Unevaluable, unknownValue } from "./values.ts";

/**
 * `bytes` have a character for each byte. A CRD that is not at hand may add fields to an `open` map. The value of what
 * is `unknown` cannot be told, and of a `maybe` not even whether it is there. Their texts complete "it needs …".
 */
export type AdmittedJson =
  | string
  | number
  | boolean
  | null
  | ["int" | "quantity" | "bytes" | "unknown" | "maybe", string]
  | ["list", AdmittedJson[]]
  | ["map" | "open", Record<string, AdmittedJson>];

export type Path = (string | number)[];

/** This holds what the expressions have looked at. */
export class Reads {
  /** This is the last field of `object` that was read or asked for, which is mostly the one that decided. */
  last: Path | undefined;
  hasMissedField = false;
}

const HEADER = ["apiVersion", "kind"];

function isUnknown(json: AdmittedJson | undefined): json is ["unknown" | "maybe", string] {
  return Array.isArray(json) && (json[0] === "unknown" || json[0] === "maybe");
}

/** The library takes only a plain Map for a map, so a subclass cannot do this. */
function watchedMap(
  fields: Record<string, AdmittedJson>,
  isOpen: boolean,
  reads: Reads,
  path?: Path,
): Map<string, unknown> {
  const map = new Map(
    Object.entries(fields).map(([key, json]) => [key, readAdmitted(json, reads, path && [...path, key])]),
  );
  const look = (key: string, wantsValue: boolean): boolean => {
    const json = Object.hasOwn(fields, key) ? fields[key] : undefined;
    if (path && (path.length > 0 || !HEADER.includes(key))) reads.last = [...path, key];
    if (isUnknown(json) && (wantsValue || json[0] === "maybe")) throw new Unevaluable(`it needs ${json[1]}`);
    reads.hasMissedField ||= isOpen && json === undefined;
    return json !== undefined;
  };
  return Object.assign(map, {
    has: (key: string) => look(key, false),
    get: (key: string) => (look(key, true) ? Map.prototype.get.call(map, key) : undefined),
  });
}

/** Only the reads of a value that has a `path` are recorded. */
export function readAdmitted(json: AdmittedJson, reads: Reads, path?: Path): unknown {
  if (!Array.isArray(json)) return json;
  switch (json[0]) {
    case "int":
      return BigInt(json[1]);
    case "quantity":
      return canonicalQuantity(json[1]) ?? unknownValue("a quantity that is too large or too precise");
    case "bytes":
      return btoa(json[1]);
    case "list":
      return json[1].map((item, index) => readAdmitted(item, reads, path && [...path, index]));
    case "map":
    case "open":
      return watchedMap(json[1], json[0] === "open", reads, path);
    default:
      return unknownValue(json[1]);
  }
}
