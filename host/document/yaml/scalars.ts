/** Gives a scalar kubectl's meaning. assembly/readers/yaml/resolve.ts does the same for the common forms. */

export type ScalarValue = null | boolean | bigint | number | string;

const NULL = /^(?:|~|null|Null|NULL)$/;
const TRUE = /^(?:y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(?:n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const NOT_FINITE = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;
const INTEGER = /^([-+]?)(0x[\da-f]+|0o[0-7]+|0b[01]+|0[0-7]*|[1-9]\d*)$/i;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;
/** Go allows an underscore only between digits. */
const DOT_FLOAT = /^\.\d+(?:_\d+)*(?:[eE][-+]?\d+(?:_\d+)*)?$/;

function integerOf(text: string): bigint | undefined {
  const [, sign, digits] = INTEGER.exec(text.replace(/^0b([-+])(?=[01]+$)/, "$10b")) ?? [];
  if (digits === undefined) return undefined;
  const size = BigInt(digits.replace(/^0(?=\d)/, "0o"));
  const largest = sign === "-" ? 2n ** 63n : sign === "+" ? 2n ** 63n - 1n : 2n ** 64n - 1n;
  return size > largest ? undefined : sign === "-" ? -size : size;
}

export function resolvePlain(text: string): ScalarValue {
  if (NULL.test(text)) return null;
  if (TRUE.test(text) || FALSE.test(text)) return TRUE.test(text);
  if (NOT_FINITE.test(text)) return /nan/i.test(text) ? Number.NaN : (text.startsWith("-") ? -1 : 1) / 0;
  if (!/^[-+\d]/.test(text) && !DOT_FLOAT.test(text)) return text;
  const bare = text.replaceAll("_", "");
  return integerOf(bare) ?? (FLOAT.test(bare) && Number.isFinite(Number(bare)) ? Number(bare) : text);
}

const STANDARD_TAG = "tag:yaml.org,2002:";

/** Gives undefined if the text does not fit the tag. */
export function resolveTagged(text: string, tag: string): ScalarValue | undefined {
  const value = resolvePlain(text);
  switch (tag.startsWith(STANDARD_TAG) ? tag.slice(STANDARD_TAG.length) : "") {
    case "null":
      return value === null ? value : undefined;
    case "bool":
      return typeof value === "boolean" ? value : undefined;
    case "int":
      return typeof value === "bigint" ? value : undefined;
    case "float":
      return typeof value === "bigint" || typeof value === "number" ? Number(value) : undefined;
    case "binary": {
      const base64 = text.replace(/[\r\n]/g, "");
      const isValid = base64.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(base64);
      return isValid ? Buffer.from(base64, "base64").toString() : undefined;
    }
    default:
      return text;
  }
}

/** kubectl writes a float key in the shortest form that a 32-bit float can be told by. */
function floatKey(value: number): string {
  const single = Math.fround(value);
  if (!Number.isFinite(single)) return Number.isNaN(single) ? ".nan" : single > 0 ? ".inf" : "-.inf";
  let digits = 1;
  while (Math.fround(Number(single.toPrecision(digits))) !== single) digits++;
  const shortest = Number(single.toPrecision(digits));
  const [mantissa, power = "0"] = shortest.toExponential().split("e");
  if (Number(power) >= -4 && Number(power) < Math.max(digits, 6)) return Object.is(value, -0) ? "-0" : String(shortest);
  return `${mantissa}e${power[0]}${power.slice(1).padStart(2, "0")}`;
}

export function keyText(key: Exclude<ScalarValue, null>): string {
  return typeof key === "number" ? floatKey(key) : String(key);
}
