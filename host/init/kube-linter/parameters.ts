import { isListOf, isString } from "../../util/values.ts";
import { refuse } from "./untranslatable.ts";

/** A custom check's parameters that no template asks for are left in `unread`. */
export class Parameters {
  readonly unread: Set<string>;

  constructor(private readonly values: Map<string, unknown>) {
    this.unread = new Set(values.keys());
  }

  text(name: string): string {
    return this.#take(name, "text", isString) ?? "";
  }

  number(name: string): number | undefined {
    return this.#take(name, "a whole number", (value): value is number => Number.isSafeInteger(value));
  }

  texts(name: string): string[] {
    return this.#take(name, "a list of texts", isListOf(isString)) ?? [];
  }

  /** Counts it as read if it has this value. */
  accept(name: string, value: unknown): void {
    if (this.values.get(name.toLowerCase()) === value) this.unread.delete(name.toLowerCase());
  }

  #take<T>(name: string, expected: string, isRight: (value: unknown) => value is T): T | undefined {
    const value = this.values.get(name.toLowerCase());
    this.unread.delete(name.toLowerCase());
    return value === undefined || isRight(value) ? value : refuse(`its parameter ${name} is not ${expected}`);
  }
}
