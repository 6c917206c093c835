/** Implements Kubernetes' functions of quantities. */
import { orElse } from "../util/errors.ts";
import { expectParsed, expectText, expectValid, Unevaluable } from "./values.ts";

const NANOS = 10n ** 9n;
const MILLI = 10n ** 6n;
const LARGEST_EXPONENT = 100;
const QUANTITY = /^([-+]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:([KMGTPE])i|([numkMGTPE])|[eE]([-+]?\d+))?$/;

export class Quantity {
  constructor(readonly nanos: bigint) {}

  toString(): string {
    return `${this.nanos}n`;
  }
}

function parseQuantity(text: unknown): Quantity | undefined {
  const [whole, sign, digits = "", fraction = "", binary, decimal, exponent] = QUANTITY.exec(expectText(text)) ?? [];
  if (whole === undefined) return undefined;
  const power = (decimal ? 3 * ("num kMGTPE".indexOf(decimal) - 3) : Number(exponent ?? 0)) + 9 - fraction.length;
  if (Math.abs(power) > LARGEST_EXPONENT) throw new Unevaluable("a quantity is too large or too precise");
  const scaled = BigInt(digits + fraction) * 1024n ** BigInt(binary ? "KMGTPE".indexOf(binary) + 1 : 0);
  const factor = 10n ** BigInt(Math.abs(power));
  // What is finer than a nano is rounded up.
  const nanos = power >= 0 ? scaled * factor : (scaled + factor - 1n) / factor;
  return new Quantity(sign === "-" ? -nanos : nanos);
}

/** Gives the text in which the server holds a field's quantity, such as `500m` for `0.5` and `1Gi` for `1024Mi`. */
export function canonicalQuantity(text: string): string | undefined {
  let digits = orElse(() => parseQuantity(text.trim())?.nanos, undefined);
  if (digits === undefined || digits === 0n) return digits?.toString();
  // It rounds an amount up to thousandths.
  if (digits > 0n) digits += (MILLI - (digits % MILLI)) % MILLI;
  const isBinary = text.endsWith("i") && digits % (1024n * NANOS) === 0n;
  let steps = 0;
  if (isBinary) {
    for (digits /= NANOS; digits % 1024n === 0n && steps < 6; steps++) digits /= 1024n;
    return `${digits}${"KMGTPE"[steps - 1]}i`;
  }
  // A binary quantity that is no multiple of 1024 is written out in full.
  if (text.endsWith("i") && digits % NANOS === 0n && digits > 1024n * NANOS) return String(digits / NANOS);
  for (; digits % 1000n === 0n && steps < 9; steps++) digits /= 1000n;
  if (steps === 3) return String(digits);
  return digits + (/[eE][-+]?\d+$/.test(text) ? `e${(steps - 3) * 3}` : "num kMGTPE".charAt(steps));
}

function nanosOf(value: unknown): bigint {
  if (typeof value === "bigint") return value * NANOS;
  return expectParsed(value instanceof Quantity ? value.nanos : undefined, "quantity");
}

function signOf(number: bigint): bigint {
  return number < 0n ? -1n : BigInt(number > 0n);
}

function integerOf(quantity: unknown): bigint | undefined {
  const whole = nanosOf(quantity) / NANOS;
  return BigInt.asIntN(64, whole) * NANOS === nanosOf(quantity) ? whole : undefined;
}

export function compareQuantities(left: unknown, right: unknown): bigint {
  return signOf(nanosOf(left) - nanosOf(right));
}

export const QUANTITY_FUNCTIONS = {
  quantity: (text: unknown) => expectValid(parseQuantity(text), "quantity"),
  isQuantity: (text: unknown) => parseQuantity(text) !== undefined,
  isInteger: (quantity: unknown) => integerOf(quantity) !== undefined,
  asInteger: (quantity: unknown) => expectValid(integerOf(quantity), "whole quantity"),
  asApproximateFloat: (quantity: unknown) => Number(nanosOf(quantity)) / Number(NANOS),
  sign: (quantity: unknown) => signOf(nanosOf(quantity)),
  add: (left: unknown, right: unknown) => new Quantity(nanosOf(left) + nanosOf(right)),
  sub: (left: unknown, right: unknown) => new Quantity(nanosOf(left) - nanosOf(right)),
};
