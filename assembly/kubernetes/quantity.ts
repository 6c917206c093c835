import { Node } from "../document/node";
import { DOT, isDigit, MINUS, PLUS, ZERO } from "../text/ascii";
import { ByteBuffer } from "../text/byte-buffer";
import { naturalNumber, skipWhile } from "../text/strings";

const NANO: i64 = -9;
/** No factor is above 2^31. */
const FACTOR_DIGITS = 10;
const LONGEST_SHOWN = 40;
const LARGEST_BINARY = "9223372036854775807";

function multiplyAdd(digits: string, factor: i64, addend: i64): string {
  const product = new ByteBuffer(digits.length + FACTOR_DIGITS);
  product.extend(digits.length + FACTOR_DIGITS);
  let carry = addend;
  for (let i = product.length - 1; i >= 0; i--) {
    if (i >= FACTOR_DIGITS) carry += factor * (digits.charCodeAt(i - FACTOR_DIGITS) - ZERO);
    store<u8>(product.start + i, ZERO + <i32>(carry % 10));
    carry /= 10;
  }
  return product.toString();
}

/**
 * A Kubernetes quantity such as `100m` or `1.5Gi` is held exactly as digits and a power of ten. The power is never
 * expanded, so `1e999999999` costs no more than `1`.
 */
export class Quantity {
  /** The digits have no leading or trailing zeros, so zero has none. */
  private readonly digits: string;
  private readonly exponent: i64;
  /** Messages show the quantity as the manifest spells it. */
  written: string = "";

  private constructor(
    private readonly negative: bool,
    digits: string,
    exponent: i64,
  ) {
    let end = digits.length;
    while (digits.charCodeAt(end - 1) == ZERO) end--;
    this.digits = digits.substring(
      min(
        end,
        skipWhile(digits, 0, (code) => code == ZERO),
      ),
      end,
    );
    this.exponent = exponent + digits.length - end;
  }

  /** This gives the quantity that a string or number gives, or null. */
  static of(node: Node): Quantity | null {
    return node.isString() || node.isNumber() ? Quantity.parse(node.scalar) : null;
  }

  static parse(text: string): Quantity | null {
    const trimmed = text.trim();
    const quantity = Quantity.parseTrimmed(trimmed);
    if (quantity !== null) quantity.written = trimmed.substring(0, LONGEST_SHOWN);
    return quantity;
  }

  private static parseTrimmed(text: string): Quantity | null {
    const negative = text.charCodeAt(0) == MINUS;
    const wholeStart = negative || text.charCodeAt(0) == PLUS ? 1 : 0;
    const wholeEnd = skipWhile(text, wholeStart, isDigit);
    const end = text.charCodeAt(wholeEnd) == DOT ? skipWhile(text, wholeEnd + 1, isDigit) : wholeEnd;
    const fraction = end > wholeEnd ? text.substring(wholeEnd + 1, end) : "";
    const whole = text.substring(wholeStart, wholeEnd);
    const digits = fraction.length > 0 ? whole + fraction : whole;
    if (digits == "") return null;

    const suffix = text.substring(end);
    const binary = suffix.length == 2 && suffix.endsWith("i") ? "KMGTPE".indexOf(suffix.charAt(0)) : -1;
    if (binary >= 0) {
      let scaled = digits;
      // Scaling by at most 2^30 at a time keeps the carry within 64 bits.
      for (let bits = 10 * (binary + 1); bits > 0; bits -= 30)
        scaled = multiplyAdd(scaled, (<i64>1) << min(bits, 30), 0);
      const value = new Quantity(negative, scaled, -fraction.length).rounded();
      const largest = new Quantity(negative, LARGEST_BINARY, 0);
      return value.compareMagnitude(largest) > 0 ? largest : value;
    }
    const power = decimalPower(suffix);
    return power == i64.MIN_VALUE ? null : new Quantity(negative, digits, power - fraction.length).rounded();
  }

  get sign(): i32 {
    return this.digits == "" ? 0 : this.negative ? -1 : 1;
  }

  get value(): f64 {
    return <f64>this.sign * parseFloat(`0${this.digits}e${this.exponent}`);
  }

  isWhole(): bool {
    return this.digits == "" || this.exponent >= 0;
  }

  /** The result is negative, zero or positive as this is below, equal to or above `other`. */
  compare(other: Quantity): i32 {
    if (this.sign != other.sign) return this.sign - other.sign;
    return this.sign * this.compareMagnitude(other);
  }

  isAbove(other: Quantity): bool {
    return this.compare(other) > 0;
  }

  isBelow(other: Quantity): bool {
    return this.compare(other) < 0;
  }

  /** The product is exact. The factor must not be negative. */
  timesThousandths(thousandths: i32): Quantity {
    return new Quantity(this.negative, multiplyAdd(this.digits, thousandths, 0), this.exponent - 3);
  }

  private compareMagnitude(other: Quantity): i32 {
    if (this.digits == "" || other.digits == "") return this.digits.length - other.digits.length;
    const difference = this.exponent + this.digits.length - other.exponent - other.digits.length;
    if (difference != 0) return difference < 0 ? -1 : 1;
    return this.digits == other.digits ? 0 : this.digits < other.digits ? -1 : 1;
  }

  /** Kubernetes rounds away from zero to a multiple of 10^-9. */
  private rounded(): Quantity {
    if (this.digits == "" || this.exponent >= NANO) return this;
    const kept = <i32>max<i64>(0, this.exponent - NANO + this.digits.length);
    return new Quantity(this.negative, multiplyAdd(this.digits.substring(0, kept), 1, 1), NANO);
  }
}

/** This gives the power of ten that a suffix stands for, or i64.MIN_VALUE. */
function decimalPower(suffix: string): i64 {
  if (suffix == "") return 0;
  if (suffix.length == 1) {
    const place = "num kMGTPE".indexOf(suffix);
    return place < 0 || suffix == " " ? i64.MIN_VALUE : <i64>(place - 3) * 3;
  }
  if (!suffix.startsWith("e") && !suffix.startsWith("E")) return i64.MIN_VALUE;
  const sign = suffix.charCodeAt(1);
  const power = naturalNumber(suffix.substring(sign == PLUS || sign == MINUS ? 2 : 1));
  if (power < 0) return i64.MIN_VALUE;
  return sign == MINUS ? -power : power;
}
