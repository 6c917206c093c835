/** Substitutes a Kustomization's variables in one object, on the text that Kustomize printed, as Flux does. */

import { type Key, type SourceNode, valueAtKeys } from "../../document/node.ts";
import type { ImagePart } from "../../model/catalogue.ts";
import type { Delivery } from "../../model/deployment.ts";
import { derived, highlightOf, nodeAt, type Supplier, UNKNOWN } from "../../render/derived.ts";
import type { RenderedObject } from "../../render/objects.ts";
import type { Sources } from "../../render/sources.ts";
import { pointerOf } from "../../util/json-pointer.ts";
import { nearest } from "../../util/nearest.ts";
import { isMap } from "../../util/values.ts";
import { type Blocked, faultAt } from "../gitops/controller.ts";
import { halfOf } from "../kustomize/writers.ts";
import { envsubst, KEPT, SubstitutionError } from "./envsubst.ts";
import type { Variable, Variables } from "./variables.ts";

const SWITCH = "kustomize.toolkit.fluxcd.io/substitute";
const FAILED = "Flux cannot substitute its variables";

/** Gives each text of a value, be it a key or a string, with the keys that lead to it. */
function textsIn(value: unknown, keys: Key[] = []): { keys: Key[]; text: string }[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => textsIn(item, [...keys, index]));
  if (!isMap(value)) return typeof value === "string" ? [{ keys, text: value }] : [];
  return Object.entries(value).flatMap(([key, inner]) => [
    { keys: [...keys, key], text: key },
    ...textsIn(inner, [...keys, key]),
  ]);
}

/** Gives the variables that a text uses, or undefined if its syntax is wrong. */
function namesIn(text: string): { name: string; hasDefault: boolean }[] | undefined {
  const uses: { name: string; hasDefault: boolean }[] = [];
  try {
    envsubst(text, (name, { hasDefault }) => void uses.push({ name, hasDefault }));
    return uses;
  } catch (error) {
    if (error instanceof SubstitutionError) return undefined;
    throw error;
  }
}

/** A variable is to blame where it gives the whole field, or the only part that is out of the ordinary. */
function blamed(written: string, key: Key | undefined, part: ImagePart, { known }: Variables): Variable | undefined {
  const skeleton = written.replace(/\$\{(\w+)[^{}]*\}/g, "\0$1\0");
  const text = key === "image" ? halfOf(skeleton, part).replace(/^[:@]/, "") : skeleton;
  const pieces = text.split("\0");
  const used = pieces.flatMap((name, index) => (index % 2 === 1 ? (known.get(name) ?? []) : []));
  const literal = pieces.filter((_, index) => index % 2 === 0).join("");
  if (pieces.length === 3 && literal === "") return used.find(({ value }) => value !== "" || !/:?[-=]/.test(written));
  const isOdd = (piece = ""): boolean => /[^a-z0-9.-]/.test(piece);
  const [odd, other] = used.filter(({ value }) => isOdd(value));
  return other || isOdd(literal) ? undefined : odd;
}

function supplierOf(before: SourceNode, after: unknown, doubtful: Set<string>, variables: Variables): Supplier {
  return (keys, part) => {
    // A key may hold a variable too, and keeps its place among the others.
    const earlier: Key[] = [];
    for (const [depth, key] of keys.entries()) {
      const [then, now] = [valueAtKeys(before.value, earlier), valueAtKeys(after, keys.slice(0, depth))];
      const isRenamed = isMap(then) && isMap(now) && !Object.hasOwn(then, key) && Object.hasOwn(now, key);
      earlier.push((isRenamed && Object.keys(then)[Object.keys(now).indexOf(String(key))]) || key);
    }
    const node = nodeAt(before, earlier);
    const { text } = node;
    if (!text.includes("${") || text.includes("\n")) return { node, form: "object" };
    if (namesIn(text)?.some(({ name }) => doubtful.has(name))) return UNKNOWN;
    const variable = blamed(text, keys.at(-1), part, variables);
    return variable?.node ? highlightOf(variable.node) : { node, form: "object" };
  };
}

function undefinedIn(node: SourceNode, names: Set<string>, { known }: Variables): Delivery["undefinedVariables"] {
  const texts = textsIn(node.value).filter(({ text }) => text.includes("${"));
  return Array.from(names, (name) => {
    const using = texts.filter(({ text }) => namesIn(text)?.some((use) => use.name === name && !use.hasDefault));
    const paths = [...new Set(using.map(({ keys }) => pointerOf(keys)))];
    return { name, paths: paths.length > 0 ? paths : [""], nearest: nearest(name, known.keys()) };
  });
}

/** An expression may give a part of a secret, or change its case. */
function secretsOf(used: Set<Variable>, text: string, { known }: Variables): string[] {
  const whole = [...used].flatMap(({ secrets }) => secrets);
  const expressions = whole.length > 0 ? text.matchAll(/\$\{(\w+)[^\w{}][^{}]*\}/g) : [];
  const changed = Array.from(expressions, ([expression, name = ""]) =>
    known.get(name)?.secrets.length && namesIn(expression)
      ? envsubst(expression, (each) => known.get(each)?.value)
      : "",
  );
  return [...whole, ...changed.filter(Boolean)];
}

/** An object that Flux would fail on is kept as it is, with each of its expressions as unknown. */
export async function substitute(
  object: RenderedObject,
  variables: Variables,
  sources: Sources,
): Promise<{ object: RenderedObject; blocked?: Blocked }> {
  const { node } = object;
  const text = object.bytes?.toString() ?? "";
  const isOff = ["labels", "annotations"].some(
    (field) => node.get("metadata").get(field).get(SWITCH).value === "disabled",
  );
  if (isOff || !text.includes("$")) return { object };

  const used = new Set<Variable>();
  const [unknown, missing, doubtful] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const failed = (at: SourceNode, detail: string, remedy: string) => {
    return {
      object: { ...object, unknowns: [...object.unknowns, "${"] },
      blocked: faultAt(at, FAILED, detail, remedy),
    };
  };
  let result: string;
  try {
    result = envsubst(text, (name, { hasDefault }) => {
      const variable = variables.known.get(name);
      if (variable?.value !== undefined) return used.add(variable) && variable.value;
      const mayBeSet = variable !== undefined || variables.isOpen;
      // The default has the type that the field needs, although the cluster may have another value.
      if (hasDefault) return void (mayBeSet && doubtful.add(name));
      return (mayBeSet ? unknown : missing).add(name) && KEPT;
    });
  } catch (error) {
    if (!(error instanceof SubstitutionError)) throw error;
    const keys = textsIn(node.value).find((each) => !namesIn(each.text))?.keys ?? [];
    return failed(
      nodeAt(node, keys),
      error.message,
      `write $\${ for a literal \${, or annotate the object with ${SWITCH}: disabled`,
    );
  }
  const { documents, fault } = await sources.parse(Buffer.from(result));
  const value = documents[0]?.value;
  if (fault || !isMap(value)) {
    const odd = [...used].find((variable) => /^[\s*&!|>%@`'"[{,#-]|: | #|:$/.test(variable.value ?? ""))?.node;
    const detail = "the object is no longer YAML once they are in, since Kustomize prints it without the quotes";
    return failed(odd ?? node.field("metadata.name"), detail, "put the quotes into the variable's value");
  }
  const unknowns = [
    ...[...unknown, ...missing].map((name) => `\${${name}}`),
    ...[...used].flatMap((each) => each.unknowns),
  ];
  return {
    object: {
      ...object,
      node: derived(value, node, supplierOf(node, value, doubtful, variables)),
      bytes: undefined,
      unknowns: [...object.unknowns, ...unknowns],
      secrets: [...object.secrets, ...secretsOf(used, text, variables)],
      delivery: missing.size > 0 ? { undefinedVariables: undefinedIn(node, missing, variables) } : undefined,
    },
  };
}
