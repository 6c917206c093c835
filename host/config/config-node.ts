import type { SettingsProblem } from "../model/records.ts";
import { pointerOf } from "../util/json-pointer.ts";
import { suggestion } from "../util/nearest.ts";
import { isMap, type Settings } from "../util/values.ts";

/** A node is a value at its place in a file of settings. Problems are collected, so that one error lists them all. */
export class ConfigNode {
  constructor(
    readonly value: unknown,
    readonly problems: SettingsProblem[] = [],
    readonly keys: (string | number)[] = [],
  ) {}

  /** A key without a value counts as unset. */
  get isSet(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  at(key: string | number): ConfigNode {
    const hasKey = typeof key === "number" ? Array.isArray(this.value) : isMap(this.value);
    return new ConfigNode(hasKey ? (this.value as Settings)[key] : undefined, this.problems, [...this.keys, key]);
  }

  /** `subject` starts the message, and is the top-level key unless given. */
  refuse(message: string, subject = this.keys[0]): undefined {
    this.problems.push({ message: subject ? `${subject}: ${message}` : message, path: pointerOf(this.keys) });
  }

  required<T>(accepts: (value: unknown) => value is T, message: string): T | undefined {
    return accepts(this.value) ? this.value : this.refuse(message);
  }

  optional<T>(accepts: (value: unknown) => value is T, message: string): T | undefined {
    return this.isSet ? this.required(accepts, message) : undefined;
  }

  items(message: string): ConfigNode[] {
    return (this.optional(Array.isArray, message) ?? []).map((_, index) => this.at(index));
  }

  refuseUnknownKeys(known: string[]): void {
    for (const key of Object.keys(isMap(this.value) ? this.value : {}).filter((key) => !known.includes(key)))
      this.at(key).refuse(`unknown key "${key}"${suggestion(key, known, `; expected ${known.join(", ")}`)}`);
  }
}
