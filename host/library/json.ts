/** Writes a program's values as JSON. Unlike `JSON.stringify` it refuses what it would otherwise lose. */

import { pointerOf } from "../util/json-pointer.ts";
import { LARGEST_FILE } from "../workspace/workspace.ts";

const DEEPEST = 256;
const PLAIN_TAGS = ["Object", "Array"];

/** The tag tells the type where `instanceof` cannot, since test runners give a program classes of its own. */
function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

class JsonWriter {
  readonly #keys: string[] = [];
  readonly #open = new Set<object>();
  #size = 0;

  /** Gives undefined for a value that is left out. */
  write(given: unknown): string | undefined {
    const value = this.#resolved(given);
    if (value === undefined) return undefined;
    if (typeof value === "function" || typeof value === "symbol") throw this.#refusal(`is a ${typeof value}`);
    if (typeof value === "number" && !Number.isFinite(value)) throw this.#refusal(`is ${value}`);
    if (typeof value === "object" && value !== null) return this.#collection(value);
    return this.#counted(typeof value === "bigint" ? String(value) : JSON.stringify(value));
  }

  #resolved(value: unknown): unknown {
    if (typeof value !== "object" || value === null) return value;
    // Both have a toJSON, which gives something other than their contents.
    if (ArrayBuffer.isView(value)) throw this.#refusal("is binary data; write it as base64");
    if ("__pulumiOutput" in value) throw this.#refusal("is a Pulumi Output; check the object inside apply()");
    const { toJSON } = value as { toJSON?: unknown };
    return typeof toJSON === "function" ? toJSON.call(value, this.#keys.at(-1) ?? "") : value;
  }

  #collection(value: object): string {
    if (!PLAIN_TAGS.includes(tagOf(value))) throw this.#refusal(`has the type ${tagOf(value)}, which JSON lacks`);
    if (this.#open.has(value)) throw this.#refusal("refers to an object that holds it");
    if (this.#open.size === DEEPEST) throw new Error(`it is nested deeper than the limit of ${DEEPEST} levels`);
    this.#open.add(value);
    const isList = Array.isArray(value);
    const entries = isList
      ? Array.from(value, (item, index) => this.#child(String(index), item) ?? this.#counted("null"))
      : Object.entries(value).flatMap(([key, item]) => {
          const json = this.#child(key, item);
          return json === undefined ? [] : `${this.#counted(JSON.stringify(key))}:${json}`;
        });
    this.#open.delete(value);
    this.#counted("[]");
    return isList ? `[${entries.join(",")}]` : `{${entries.join(",")}}`;
  }

  #child(key: string, value: unknown): string | undefined {
    this.#keys.push(key);
    const json = this.write(value);
    this.#keys.pop();
    return json;
  }

  /** An object that is shared many times over can be small in memory, and endless as text. */
  #counted(text: string): string {
    this.#size += text.length + 1;
    if (this.#size > LARGEST_FILE) throw new Error("as JSON it is larger than the limit of 256 MiB");
    return text;
  }

  #refusal(what: string): Error {
    return new Error(`${pointerOf(this.#keys) || "it"} ${what}`);
  }
}

/** Writes one line, or throws an error that names the place of a value which has no JSON. */
export function jsonOf(value: unknown): string {
  return new JsonWriter().write(value) ?? "null";
}
