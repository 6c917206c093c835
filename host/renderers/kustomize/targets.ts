/** Tells which objects a patch or a replacement applies to. */

import type { SourceNode } from "../../document/node.ts";
import { groupOf } from "../../util/api-version.ts";
import { orElse } from "../../util/errors.ts";

/** This is an object as far as a build has got with it. */
export interface ObjectState {
  group: string;
  kind: string;
  /** It has had all of these names, and the last is the current one. */
  names: string[];
  namespaces: string[];
  labels: Record<string, unknown>;
  annotations: Record<string, unknown>;
}

export type Target = (subject: ObjectState) => boolean;

function patternOf(written: string): (text: string) => boolean {
  // Go knows forms that JavaScript does not, and those match all. What a patch writes is compared with the output anyway.
  const pattern = orElse(() => new RegExp(`^(?:${written || ".*"})$`), /^/);
  return (text) => pattern.test(text);
}

function meets(selector: string, labels: Record<string, unknown>): boolean {
  return (selector.match(/(?:\([^)]*\)|[^,])+/g) ?? []).every((term) => {
    const [, not, key = "", operator, operand = ""] =
      /^\s*(!?)\s*([^\s!=]+)\s*(!=|==?|notin|in)?(.*)$/.exec(term) ?? [];
    const has = Object.hasOwn(labels, key);
    if (!operator) return has !== (not === "!");
    const values = operand.replace(/[()\s]/g, "").split(",");
    const isAmong = has && values.includes(String(labels[key]));
    return isAmong !== (operator === "!=" || operator === "notin");
  });
}

/** The selector is a `target` or `select` field. */
export function selectedBy(selector: SourceNode): Target {
  const field = (name: string) => patternOf(selector.field(name).text);
  const [group, kind, name, namespace] = [field("group"), field("kind"), field("name"), field("namespace")];
  const [labels, annotations] = [selector.field("labelSelector").text, selector.field("annotationSelector").text];
  return (subject) =>
    kind(subject.kind) &&
    group(subject.group) &&
    subject.names.some(name) &&
    subject.namespaces.some((text) => namespace(text || "default")) &&
    meets(labels, subject.labels) &&
    meets(annotations, subject.annotations);
}

/** A patch without a target names its object as a manifest does. */
export function namedBy(patch: SourceNode): Target {
  const [kind, group] = [patch.get("kind").text, groupOf(patch.get("apiVersion").text)];
  const [name, namespace] = [patch.get("metadata").get("name").text, patch.get("metadata").get("namespace").text];
  return (subject) =>
    subject.kind === kind &&
    subject.group === group &&
    subject.names.includes(name) &&
    (namespace === "" || subject.namespaces.some((text) => (text || "default") === namespace));
}
