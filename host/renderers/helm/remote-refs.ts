/** Finds the references of a JSON Schema that lead out of it, and takes them out. */
import { childOf, valueAtKeys } from "../../document/node.ts";

const REFERENCE = /^\$(?:ref|dynamicRef|recursiveRef)$/;
/** The drafts themselves are built into Helm. */
const DRAFT = /^https?:\/\/json-schema\.org\/(?:draft-0[467]\/|draft\/20(?:19-09|20-12)\/)?schema#?$/;
/** The keys below these are names, not keywords. */
const NAMED_SCHEMAS = /^(?:properties|patternProperties|dependentSchemas|dependencies|definitions|\$defs)$/;
/** These can refuse more once a schema within or beside them accepts more. */
const INVERTING = /^(?:not|if|oneOf|maxContains|unevaluatedProperties|unevaluatedItems)$/;

type Reference = [keyword: string, target: string];

function referencesIn(schema: unknown): Reference[] {
  if (typeof schema !== "object" || schema === null) return [];
  return Object.entries(schema).flatMap(([key, value]): Reference[] => {
    if (typeof value !== "string") return referencesIn(value);
    return key === "$schema" || REFERENCE.test(key) ? [[key, value]] : [];
  });
}

function isRemote([keyword, target]: Reference): boolean {
  return keyword === "$schema" ? !DRAFT.test(target) : !target.startsWith("#");
}

export function refersOutside(schema: unknown): boolean {
  return referencesIn(schema).some(isRemote);
}

/** A verdict of `part` may rest on a remote schema if a reference leads to one or cannot be followed. */
function restsOnRemote(part: unknown, root: unknown, followed = new Set<string>()): boolean {
  return referencesIn(part).some(([keyword, target]) => {
    if (isRemote([keyword, target])) return true;
    if (keyword === "$schema" || followed.has(target)) return false;
    const found = resolve(target, root);
    return found === undefined || restsOnRemote(found, root, followed.add(target));
  });
}

function resolve(target: string, root: unknown): unknown {
  return /^#(?:\/|$)/.test(target) ? valueAtKeys(root, target.split("/").slice(1)) : undefined;
}

/** The result accepts all that `root` could, whatever its remote parts say. */
export function withoutRemoteParts(root: unknown): unknown {
  const hidesSiblings = /draft-0/.test(String(childOf(root, "$schema")));

  const relax = (schema: unknown): unknown => {
    if (typeof schema !== "object" || schema === null) return schema;
    if (Array.isArray(schema)) return schema.map(relax);
    const entries = Object.entries(schema);
    const remote = entries.filter(([key, value]) => typeof value === "string" && refersOutside({ [key]: value }));
    // An unknown dialect may mean anything, and up to draft 7 the keywords beside a reference have no effect.
    const isReplaced = remote.length > 0 && (hidesSiblings || remote.some(([key]) => key === "$schema"));
    const kept = entries.filter((entry) =>
      isReplaced ? /^(?:definitions|\$defs)$/.test(entry[0]) : !remote.includes(entry),
    );
    return Object.fromEntries(
      kept.flatMap(([key, value]) => {
        if (NAMED_SCHEMAS.test(key) && typeof value === "object" && value !== null)
          return [[key, Object.fromEntries(Object.entries(value).map(([name, each]) => [name, relax(each)]))]];
        const decider = /^(?:not|if|oneOf)$/.test(key) ? value : schema;
        if (!INVERTING.test(key) || !restsOnRemote(decider, root)) return [[key, relax(value)]];
        return key === "oneOf" && !("anyOf" in schema) ? [["anyOf", relax(value)]] : [];
      }),
    );
  };

  const relaxed = relax(root);
  // A local reference may have led into a part that is gone.
  const isLost = ([, target]: Reference): boolean =>
    resolve(target, root) !== undefined && resolve(target, relaxed) === undefined;
  return refersOutside(relaxed) || referencesIn(relaxed).some(isLost) ? {} : relaxed;
}
