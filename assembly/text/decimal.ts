import { DOT, isDigit, MINUS, ZERO } from "./ascii";
import { unitAt } from "./units";

const LETTER_E = 0x65;

/** This gives the value of a number as JSON writes it. */
export function decimalValue(json: string): f64 {
  return LOOKS_BEYOND_PODS ? parseFloat(json) : nearValue(json);
}

/**
 * Pod Security reads only ports and ids, so it does without the two kilobytes of `parseFloat`. The result is exact for up
 * to 15 digits and a power of ten up to 22, and otherwise may be off in the last places.
 */
function nearValue(json: string): f64 {
  let digits: f64 = 0;
  let places = 0;
  let step = 0;
  let at = 0;
  for (; at < json.length && (unitAt(json, at) | 0x20) != LETTER_E; at++) {
    const code = unitAt(json, at);
    if (code == DOT) step = 1;
    if (!isDigit(code)) continue;
    places -= step;
    if (digits < 1e19) digits = digits * 10 + <f64>(code - ZERO);
    else places++;
  }
  let exponent = 0;
  for (let i = at; i < json.length; i++) {
    if (isDigit(unitAt(json, i))) exponent = min(exponent * 10 + unitAt(json, i) - ZERO, 99_999);
  }
  places += at + 1 < json.length && unitAt(json, at + 1) == MINUS ? -exponent : exponent;
  let scale: f64 = 1;
  for (let left = min(abs(places), 400); left > 0 && digits != 0; left--) scale *= 10;
  const value = places < 0 ? digits / scale : digits * scale;
  return unitAt(json, 0) == MINUS ? -value : value;
}
