/** Implements CEL's `math` functions, for whole numbers and doubles. */
import { extreme } from "./collections.ts";
import { ServerFailure, Unevaluable } from "./values.ts";

function expectInteger(value: unknown): bigint {
  if (typeof value !== "bigint") throw new Unevaluable("a function of whole numbers was given something else");
  return value;
}

function ofDouble<T>(compute: (value: number) => T): (value: unknown) => T {
  return (value) => {
    if (typeof value !== "number") throw new Unevaluable("a function of doubles was given something else");
    return compute(value);
  };
}

function abs(value: unknown): unknown {
  if (typeof value === "number") return Math.abs(value);
  if (value === -(2n ** 63n)) throw new ServerFailure("a number overflows");
  return expectInteger(value) < 0n ? -expectInteger(value) : value;
}

/** The bits are shifted as those of an unsigned number, so that zeros come in at either end. */
function shifted(value: unknown, places: unknown, direction: 1n | -1n): bigint {
  const count = expectInteger(places);
  if (count < 0n) throw new ServerFailure("it shifts by a negative number");
  return count > 63n ? 0n : BigInt.asIntN(64, BigInt.asUintN(64, expectInteger(value)) << (count * direction));
}

export const NUMBER_FUNCTIONS = {
  math_least: (values: unknown[]) => extreme(values.flat(), 0),
  math_greatest: (values: unknown[]) => extreme(values.flat(), -1),
  math_abs: abs,
  math_sign: (value: unknown) =>
    typeof value === "number" ? Math.sign(value) : BigInt(Math.sign(Number(expectInteger(value)))),
  math_ceil: ofDouble(Math.ceil),
  math_floor: ofDouble(Math.floor),
  math_trunc: ofDouble(Math.trunc),
  // A half is rounded away from zero.
  math_round: ofDouble((value) => Math.sign(value) * Math.round(Math.abs(value))),
  math_sqrt: (value: unknown) => Math.sqrt(typeof value === "number" ? value : Number(expectInteger(value))),
  math_isNaN: ofDouble(Number.isNaN),
  math_isFinite: ofDouble(Number.isFinite),
  math_isInf: ofDouble((value) => Math.abs(value) === Number.POSITIVE_INFINITY),
  math_bitAnd: (left: unknown, right: unknown) => expectInteger(left) & expectInteger(right),
  math_bitOr: (left: unknown, right: unknown) => expectInteger(left) | expectInteger(right),
  math_bitXor: (left: unknown, right: unknown) => expectInteger(left) ^ expectInteger(right),
  math_bitNot: (value: unknown) => ~expectInteger(value),
  math_bitShiftLeft: (value: unknown, places: unknown) => shifted(value, places, 1n),
  math_bitShiftRight: (value: unknown, places: unknown) => shifted(value, places, -1n),
};
