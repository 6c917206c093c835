/** Merges the values of a release, and remembers which document gave each. */

import { type Key, type SourceNode, valueAtKeys } from "../../document/node.ts";
import { nodeAt } from "../../render/derived.ts";
import { isMap, type Settings } from "../../util/values.ts";
import { setValues } from "../helm/set-values.ts";
import { scalarsIn } from "../programs/redact.ts";
import { ENCRYPTED } from "./unknowns.ts";

/** Where both sides have a map the result is a new one, and anything else is shared with the side that wins. */
export function mergedMaps(earlier: Settings, later: Settings): Settings {
  const merged = Object.entries(later).map(([key, value]) => {
    const own = Object.hasOwn(earlier, key) ? earlier[key] : undefined;
    return [key, isMap(own) && isMap(value) ? mergedMaps(own, value) : value];
  });
  return { ...earlier, ...Object.fromEntries(merged) };
}

export class Values {
  merged: Settings = {};
  /** These are the documents that were merged, with the stronger ones last. */
  readonly documents: SourceNode[] = [];
  readonly unknowns: string[] = [];
  readonly secrets: string[] = [];
  /** This names a whole document of values that cannot be known. */
  lacking?: SourceNode;
  /** Each gives the node that it has for the keys, with the later ones last. */
  readonly #layers: ((keys: Key[]) => SourceNode | undefined)[] = [];

  /** `value` is that of the document, or a copy that the caller shares with the result. */
  merge(document: SourceNode, value: unknown = structuredClone(document.value)): void {
    if (!isMap(value)) return;
    const known = JSON.stringify(value).includes(ENCRYPTED)
      ? (this.#decrypted({ ...value, sops: undefined }) as Settings)
      : value;
    this.documents.push(document);
    this.merged = mergedMaps(this.merged, known);
    this.#layers.push((keys) => (valueAtKeys(document.value, keys) === undefined ? undefined : nodeAt(document, keys)));
  }

  /** Throws if Helm would refuse the assignment. */
  set(assignment: string, as: Parameters<typeof setValues>[2], from: SourceNode): void {
    const paths = setValues(this.merged, assignment, as);
    const isBelow = (path: Key[], keys: Key[]): boolean =>
      path.every((key, index) => String(key) === String(keys[index]));
    this.#layers.push((keys) => (paths.some((path) => isBelow(path, keys)) ? from : undefined));
  }

  /** Gives a text that stands for a value which cannot be known. */
  unknown(): string {
    const standIn = `\${SECRET_VALUE_${this.unknowns.length + 1}}`;
    this.unknowns.push(standIn);
    return standIn;
  }

  keepSecret(value: unknown): void {
    this.secrets.push(...scalarsIn(value).filter((text) => !text.includes(ENCRYPTED)));
  }

  /** Gives the node that set the value at the keys, or else the nearest one above it. */
  nodeAt(keys: Key[]): SourceNode | undefined {
    const wanted = valueAtKeys(this.merged, keys);
    const nodes = this.#layers.flatMap((layer) => layer(keys) ?? []);
    const node = nodes.findLast(({ value }) => value === wanted) ?? nodes.at(-1);
    return node ?? (keys.length > 1 ? this.nodeAt(keys.slice(0, -1)) : undefined);
  }

  #decrypted(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item) => this.#decrypted(item));
    if (!isMap(value)) return typeof value === "string" && value.startsWith(ENCRYPTED) ? this.unknown() : value;
    const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
    return Object.fromEntries(entries.map(([key, inner]) => [key, this.#decrypted(inner)]));
  }
}
