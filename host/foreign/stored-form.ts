/**
 * The API server decodes a built-in object and writes it anew before a policy sees it. Policies decode it into the
 * same types, and fail on what only files have, such as `cpu: 1`.
 */
import { isMap, type Settings } from "../util/values.ts";

/** These fields map a resource's name to a quantity. */
const QUANTITY_MAPS =
  /^(limits|requests|hard|capacity|overhead|podFixed|default|defaultRequest|max|min|maxLimitRequestRatio)$/;
const QUANTITIES = /^(sizeLimit|divisor|averageValue|tolerance)$/;
/** In these maps a null is an empty string. Elsewhere it is as good as absent. */
const STRING_MAPS = /^(labels|annotations|matchLabels|nodeSelector|data|stringData)$/;

/** This character marks, in a string, the digits of an integer that a JavaScript number cannot hold. No JSON text has it bare. */
const LONG_INTEGER = "\udead";
const LONG_INTEGERS = /"\\udead(-?\d+)"/g;

function parseExactly(json: string): Settings {
  if (!/[:,[]-?\d{16}/.test(json)) return JSON.parse(json);
  const tokens = /"[^"\\]*(?:\\.[^"\\]*)*"|[\d.eE+-]+/g;
  return JSON.parse(json.replace(tokens, (token) => (/^-?\d{16,}$/.test(token) ? `"${LONG_INTEGER}${token}"` : token)));
}

function isQuantity(key: string, parentKey: string): boolean {
  return QUANTITIES.test(key) || QUANTITY_MAPS.test(parentKey) || (key === "value" && parentKey === "target");
}

function rewritten(value: unknown, key: string, parentKey: string): unknown {
  if (value === null) return STRING_MAPS.test(parentKey) ? "" : undefined;
  if (Array.isArray(value)) return value.map((item) => rewritten(item, "", "") ?? null);
  if (isMap(value)) {
    const entries = Object.entries(value).map(([inner, item]) => [inner, rewritten(item, inner, key)]);
    return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
  }
  const isNumber = typeof value === "number" || (typeof value === "string" && value.startsWith(LONG_INTEGER));
  return isNumber && isQuantity(key, parentKey) ? String(value).replace(LONG_INTEGER, "") : value;
}

function withoutStringData({ stringData, ...secret }: Settings): Settings {
  if (!isMap(stringData)) return secret;
  const encoded = Object.entries(stringData).map(([key, text]) => [key, Buffer.from(String(text)).toString("base64")]);
  return { ...secret, data: { ...(isMap(secret.data) && secret.data), ...Object.fromEntries(encoded) } };
}

/** A custom resource has no `builtInKind`, and is kept as it is. Write the result with `jsonForPolicy`. */
export function storedForm(json: string, builtInKind: string | undefined): Settings {
  const value = parseExactly(json);
  // A CRD's schema holds other people's values, under any key.
  if (builtInKind === undefined || builtInKind === "CustomResourceDefinition") return value;
  const stored = rewritten(value, "", "") as Settings;
  return builtInKind === "Secret" ? withoutStringData(stored) : stored;
}

function sortedKeys(_key: string, value: unknown): unknown {
  return isMap(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

/** Sorts the keys, as Kubewarden does. */
export function jsonForPolicy(value: unknown): string {
  return JSON.stringify(value, sortedKeys).replace(LONG_INTEGERS, "$1");
}
