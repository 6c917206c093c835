/** Holds a generator's sets of parameters as nodes, so that each value knows where it is written. */

import type { SourceNode } from "../../../document/node.ts";
import { composed, derived, fieldsOf, highlightOf } from "../../../render/derived.ts";
import { isMap } from "../../../util/values.ts";
import { type Blocked, faultAt } from "../../gitops/controller.ts";

export type Fields = Record<string, SourceNode>;

/** Each set gives one Application. */
export interface ParameterSet {
  fields: Fields;
  /** This tells the user which set is meant, as a file's name does. */
  label: string;
  /** The user asked about this file, which brings the set about. */
  askedFile?: string;
}

/** Some sets may be known although others are not. */
export interface Generated {
  sets: ParameterSet[];
  blocked: Blocked[];
}

/** This ends the work on one generator or one Application. */
export class Stop extends Error {
  constructor(readonly blocked: Blocked) {
    super(blocked.cause);
  }
}

export function blockedBy(error: unknown): Blocked {
  if (error instanceof Stop) return error.blocked;
  throw error;
}

export function wrongGenerator(at: SourceNode, detail: string, remedy = "mend it"): Stop {
  return new Stop(faultAt(at, "one of its generators is wrong", detail, remedy));
}

/** Gives what each piece of work yields, with the reasons why the others stopped. */
export async function together(works: Promise<Generated>[]): Promise<Generated> {
  const all = await Promise.all(
    works.map((work) => work.catch((error) => ({ sets: [], blocked: [blockedBy(error)] }))),
  );
  return { sets: all.flatMap(({ sets }) => sets), blocked: all.flatMap(({ blocked }) => blocked) };
}

export function valuesOf(fields: Fields): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).map(([key, { value }]) => [key, value]));
}

/** Gives parameters that no line spells out, such as a folder's name. */
export function computed(values: Record<string, unknown>, near: SourceNode): Fields {
  return fieldsOf(derived(values, near, () => undefined));
}

/** The later side wins, except that two maps are merged. */
export function mergedFields(earlier: Fields, later: Fields): Fields {
  const merged = Object.entries(later).map(([key, node]) => {
    const own = Object.hasOwn(earlier, key) ? earlier[key] : undefined;
    const areMaps = own && isMap(own.value) && isMap(node.value);
    return [key, areMaps ? composed(mergedFields(fieldsOf(own), fieldsOf(node)), node) : node];
  });
  return { ...earlier, ...Object.fromEntries(merged) };
}

/** Go reads every number as a float, and prints a large or a small one with an exponent. */
export function printedByGo(value: unknown): string {
  if (typeof value !== "number") return value === null ? "<nil>" : String(value);
  const isPlain = value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6);
  return isPlain ? String(value) : value.toExponential().replace(/(?<=e[+-])\d$/, "0$&");
}

/** Gives each scalar as text, under the keys that lead to it joined by dots. */
export function flattened(fields: Fields): Fields {
  const entriesOf = (name: string, node: SourceNode): [string, SourceNode][] => {
    const { value } = node;
    if (typeof value === "string") return [[name, node]];
    if (typeof value !== "object" || value === null)
      return [[name, derived(printedByGo(value), node, () => highlightOf(node))]];
    const children = Object.entries(isMap(value) ? fieldsOf(node) : node.items());
    return children.flatMap(([key, child]) => entriesOf(`${name}.${key}`, child));
  };
  return Object.fromEntries(Object.entries(fields).flatMap(([name, node]) => entriesOf(name, node)));
}

/** This is Argo CD's way to make a DNS name of a text. */
export function normalized(text: string): string {
  const name = text.toLowerCase().replace(/[^-a-z\d.]/gu, "-");
  return name.slice(0, 253).replace(/^[-.]+|[-.]+$/g, "");
}
