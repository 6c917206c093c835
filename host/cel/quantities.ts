/** Implements Kubernetes' functions of quantities. */
import { expectParsed, expectText, expectValid, Unevaluable } from "./values.ts";

const NANOS = 10n ** 9n;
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
