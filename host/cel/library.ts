/**
 * Lists the functions that Kubernetes adds to CEL. A method takes its receiver first, and `sets.contains` is
 * `sets_contains`.
 */
import { ADDRESS_FUNCTIONS, Address } from "./addresses.ts";
import { COLLECTION_FUNCTIONS } from "./collections.ts";
import { NAME_FORMAT_FUNCTIONS, NameFormat } from "./name-formats.ts";
import { QUANTITY_FUNCTIONS, Quantity } from "./quantities.ts";
import { STRING_FUNCTIONS } from "./strings.ts";
import { URL_FUNCTIONS, Url } from "./urls.ts";
import { TIME_FUNCTIONS } from "./values.ts";

export const OPAQUE_TYPES = { Address, NameFormat, Quantity, Url };

export const FUNCTIONS: Record<string, (...values: never[]) => unknown> = {
  ...ADDRESS_FUNCTIONS,
  ...COLLECTION_FUNCTIONS,
  ...NAME_FORMAT_FUNCTIONS,
  ...QUANTITY_FUNCTIONS,
  ...STRING_FUNCTIONS,
  ...TIME_FUNCTIONS,
  ...URL_FUNCTIONS,
  /** The argument of `string()` passes through this, since the library cannot print our types. */
  printable: (value: unknown) => (value instanceof Address || value instanceof Url ? String(value) : value),
};
