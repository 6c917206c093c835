/** Implements the functions of optional values that the library lacks. */
import { Optional } from "@marcbachmann/cel-js";
import { entriesOf, expectList, expectParsed } from "./values.ts";

function isZero(value: unknown): boolean {
  if (Array.isArray(value) || value instanceof Uint8Array) return value.length === 0;
  const entries = entriesOf(value);
  if (entries) return entries.length === 0;
  // The zero of times is in the year 1.
  return value instanceof Date ? value.toISOString() === "0001-01-01T00:00:00.000Z" : !value?.valueOf();
}

function unwrap(list: unknown): unknown[] {
  const optionals = expectList(list).map((item) =>
    expectParsed(item instanceof Optional ? item : undefined, "optional"),
  );
  return optionals.filter((item) => item.hasValue()).map((item) => item.value());
}

export const OPTIONAL_FUNCTIONS = {
  optional_ofNonZeroValue: (value: unknown) => (isZero(value) ? Optional.none() : Optional.of(value)),
  asOptional: (value: unknown) => (value instanceof Optional ? value : Optional.of(value)),
  optional_unwrap: unwrap,
  unwrapOpt: unwrap,
};
