/** This file reads lengths of time, as Go and as Prometheus write them. */

import { DOT, isDigit } from "./ascii";
import { naturalNumber, skipWhile } from "./strings";

const GO_UNITS = "h m s ms us µs μs ns";
const GO_SECONDS: StaticArray<f64> = [3600, 60, 1, 1e-3, 1e-6, 1e-6, 1e-6, 1e-9];
const PROMETHEUS_UNITS = "y w d h m s ms";
const PROMETHEUS_SECONDS: StaticArray<f64> = [31536000, 604800, 86400, 3600, 60, 1, 1e-3];

function isNumeric(code: i32): bool {
  return isDigit(code) || code == DOT;
}

/** This gives NaN for what is no duration. */
export function goSeconds(signed: string): f64 {
  const text = signed.startsWith("+") || signed.startsWith("-") ? signed.substring(1) : signed;
  if (text == "0") return 0;
  let seconds: f64 = text == "" ? NaN : 0;
  for (let at = 0; at < text.length; ) {
    const unitAt = skipWhile(text, at, isNumeric);
    const number = text.substring(at, unitAt);
    at = skipWhile(text, unitAt, (code) => !isNumeric(code));
    const unit = GO_UNITS.split(" ").indexOf(text.substring(unitAt, at));
    if (unit < 0 || number == "" || number == "." || number.indexOf(".") != number.lastIndexOf(".")) return NaN;
    seconds += parseFloat(number) * GO_SECONDS[unit];
  }
  return signed.startsWith("-") ? -seconds : seconds;
}

/** This gives NaN for what is no duration. The numbers are whole, and the units go from long to short. */
export function prometheusSeconds(text: string): f64 {
  if (text == "0") return 0;
  let seconds: f64 = text == "" ? NaN : 0;
  for (let at = 0, last = -1; at < text.length; ) {
    const unitAt = skipWhile(text, at, isDigit);
    const number = naturalNumber(text.substring(at, unitAt));
    at = skipWhile(text, unitAt, (code) => !isDigit(code));
    const unit = PROMETHEUS_UNITS.split(" ").indexOf(text.substring(unitAt, at));
    if (number < 0 || unit <= last) return NaN;
    seconds += <f64>number * PROMETHEUS_SECONDS[unit];
    last = unit;
  }
  return seconds;
}
