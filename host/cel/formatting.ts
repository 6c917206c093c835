/** Implements `format`, `strings.quote`, and the conversions that the library lacks. */
import { Duration, UnsignedInt } from "@marcbachmann/cel-js/evaluator";
import { Address } from "./addresses.ts";
import { Url } from "./urls.ts";
import { entriesOf, expectList, expectText, Unevaluable } from "./values.ts";

const ESCAPES: Record<string, string> = {
  "\x07": "a",
  "\b": "b",
  "\f": "f",
  "\n": "n",
  "\r": "r",
  "\t": "t",
  "\v": "v",
};
const RADIXES: Record<string, number> = { d: 10, b: 2, o: 8, x: 16 };

function quoted(text: unknown): string {
  const escaped = [...expectText(text).replace(/["\\]/g, "\\$&")].map((sign) =>
    ESCAPES[sign] ? `\\${ESCAPES[sign]}` : sign,
  );
  return `"${escaped.join("")}"`;
}

/** The argument of `string()` passes through this. */
function printable(value: unknown): unknown {
  if (value instanceof Date) return value.toISOString().replace(/\.?0*Z$/, "Z");
  return value instanceof Address || value instanceof Url || value instanceof Duration ? String(value) : value;
}

/** The argument of `int()` passes through this. */
function countable(value: unknown): unknown {
  if (value instanceof Date) return BigInt(Math.floor(value.getTime() / 1000));
  if (value instanceof Duration) return value.seconds * 10n ** 9n + BigInt(value.nanos);
  return value instanceof UnsignedInt ? String(value.value) : value;
}

function unknownFormat(): never {
  throw new Unevaluable("format() is not known for such a clause and value");
}

/** Within a list or map, a string has quotes and a double has six decimals. */
function asMember(value: unknown): string {
  if (typeof value === "string") return /^[ -~]*$/.test(value) ? quoted(value) : unknownFormat();
  if (typeof value === "number") return Number.isFinite(value) ? value.toFixed(6) : unknownFormat();
  return value instanceof Date || value instanceof Duration || value instanceof Uint8Array
    ? unknownFormat()
    : asText(value);
}

function asText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(asMember).join(", ")}]`;
  const entries = entriesOf(value)?.map(([key, item]) => `${asMember(key)}:${asMember(item)}`);
  if (entries) return `{${entries.sort().join(", ")}}`;
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  const plain = value instanceof UnsignedInt ? value.value : printable(value);
  // Go writes very small and very large doubles in another way.
  const isOdd = typeof plain === "number" && plain !== 0 && !(Math.abs(plain) >= 1e-4 && Math.abs(plain) < 1e6);
  return isOdd || (typeof plain === "object" && plain !== null) ? unknownFormat() : String(plain);
}

function clause(verb: string, precision: number, written: unknown): string {
  const value = written instanceof UnsignedInt ? written.value : written;
  if (verb === "s") return asText(value);
  if (verb === "X") return clause("x", precision, value).toUpperCase();
  if (verb === "b" && typeof value === "boolean") return value ? "1" : "0";
  if (verb === "x" && (typeof value === "string" || value instanceof Uint8Array))
    return Buffer.from(value).toString("hex");
  if (RADIXES[verb] && typeof value === "bigint") return value.toString(RADIXES[verb]);
  if (verb !== "f" || typeof value !== "number" || !Number.isFinite(value)) return unknownFormat();
  // The server writes it for readers of American English, with commas between the thousands.
  return value.toFixed(precision).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

function format(template: unknown, values: unknown): string {
  const rest = [...expectList(values)];
  return expectText(template).replace(/%(?:\.(\d+))?(.)/g, (_whole, precision = "6", verb) =>
    verb === "%" ? "%" : clause(verb, Number(precision), rest.length > 0 ? rest.shift() : unknownFormat()),
  );
}

export const FORMATTING_FUNCTIONS = { format, strings_quote: quoted, printable, countable };
