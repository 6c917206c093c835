/**
 * Lists the functions that Kubernetes adds to CEL. A method takes its receiver first, and `sets.contains` is
 * `sets_contains`.
 */
import { ADDRESS_FUNCTIONS, Address } from "./addresses.ts";
import { COLLECTION_FUNCTIONS } from "./collections.ts";
import { FORMATTING_FUNCTIONS } from "./formatting.ts";
import { NAME_FORMAT_FUNCTIONS, NameFormat } from "./name-formats.ts";
import { NUMBER_FUNCTIONS } from "./numbers.ts";
import { OPTIONAL_FUNCTIONS } from "./optionals.ts";
import { compareQuantities, QUANTITY_FUNCTIONS, Quantity } from "./quantities.ts";
import { STRING_FUNCTIONS } from "./strings.ts";
import { URL_FUNCTIONS, Url } from "./urls.ts";
import { TIME_FUNCTIONS, Unknown } from "./values.ts";
import { compareVersions, Semver, VERSION_FUNCTIONS } from "./versions.ts";

export const OPAQUE_TYPES = { Address, NameFormat, Quantity, Semver, Unknown, Url };

/** Versions and quantities have the same methods of comparison. */
function compareTo(left: unknown, right: unknown): bigint {
  return left instanceof Semver ? compareVersions(left, right) : compareQuantities(left, right);
}

export const FUNCTIONS: Record<string, (...values: never[]) => unknown> = {
  ...ADDRESS_FUNCTIONS,
  ...COLLECTION_FUNCTIONS,
  ...FORMATTING_FUNCTIONS,
  ...NAME_FORMAT_FUNCTIONS,
  ...NUMBER_FUNCTIONS,
  ...OPTIONAL_FUNCTIONS,
  ...QUANTITY_FUNCTIONS,
  ...STRING_FUNCTIONS,
  ...TIME_FUNCTIONS,
  ...URL_FUNCTIONS,
  ...VERSION_FUNCTIONS,
  compareTo,
  isLessThan: (left: unknown, right: unknown) => compareTo(left, right) < 0n,
  isGreaterThan: (left: unknown, right: unknown) => compareTo(left, right) > 0n,
};
