/** Lists the functions of the API server's CEL, with what each costs. */
import { isOpen, type Type, typeNamed, UNKNOWN } from "./types.ts";

/**
 * A method's receiver comes before the dot. `a|b` is either kind, `any` is every kind, and `?` marks an argument that may
 * be left out. A result `same` is the type of the first operand, and `element` that of its items.
 */
const SIGNATURES = `
  size(string|bytes|list|map) int; string|bytes|list|map.size() int; type(any) type; dyn(any) unknown
  int(int|uint|double|string|timestamp|duration) int; uint(int|uint|double|string) uint; double(int|uint|double|string) double
  string(string|int|uint|double|bool|bytes|timestamp|duration|IP|CIDR) string; bytes(string|bytes) bytes; bool(bool|string) bool
  duration(string|duration|int) duration; timestamp(string|timestamp|int) timestamp
  timestamp.getFullYear|getMonth|getDate|getDayOfMonth|getDayOfWeek|getDayOfYear(string?) int
  timestamp|duration.getHours|getMinutes|getSeconds|getMilliseconds(string?) int
  string.contains|startsWith|endsWith|matches(string) bool; matches(string,string) bool
  string.lowerAscii|upperAscii|trim() string; string.charAt(int) string; string.substring(int,int?) string
  string.indexOf|lastIndexOf(string,int?) int; string.replace(string,string,int?) string; string.split(string,int?) strings
  string.find(string) string; string.findAll(string,int?) strings; string.format(list) string; strings.quote(string) string
  list.join(string?) string; list.isSorted() bool; list.sum|min|max() element; list.indexOf|lastIndexOf(any) int
  sets.contains|equivalent|intersects(list,list) bool
  optional.of|ofNonZeroValue(any) optional; optional.none() optional; optional.unwrap(list) list; list.unwrapOpt() list
  optional.hasValue() bool; optional.value() element; optional.orValue(any) element; optional.or(optional) same
  list.first|last() optional
  url(string) URL; isURL|isIP|isCIDR|isQuantity(string) bool; URL.getQuery() map
  URL.getScheme|getHost|getHostname|getPort|getEscapedPath() string
  quantity(string) Quantity; Quantity.isInteger() bool; Quantity.asInteger() int; sign(Quantity) int
  Quantity.asApproximateFloat() double; Quantity.add|sub(Quantity|int) Quantity
  Quantity|Semver.isLessThan|isGreaterThan(Quantity|Semver) bool; Quantity|Semver.compareTo(Quantity|Semver) int
  semver(string,bool?) Semver; isSemver(string,bool?) bool; Semver.major|minor|patch() int
  ip(string) IP; ip.isCanonical(string) bool; IP.family() int
  IP.isUnspecified|isLoopback|isLinkLocalMulticast|isLinkLocalUnicast|isGlobalUnicast() bool
  cidr(string) CIDR; CIDR.containsIP(IP|string) bool; CIDR.containsCIDR(CIDR|string) bool
  CIDR.ip() IP; CIDR.masked() CIDR; CIDR.prefixLength() int
  format.named(string) optional; Format.validate(string) optional
  format.dns1123Label|dns1123Subdomain|dns1035Label|qualifiedName|labelValue|uri|uuid|byte|date|datetime() Format
  format.dns1123LabelPrefix|dns1123SubdomainPrefix|dns1035LabelPrefix() Format
  Check.path|group|resource|subresource|namespace|name|fieldSelector|labelSelector|check(string) Check
  Check.serviceAccount(string,string) Check; Check.allowed|errored() bool; Check.reason|error() string`;

/** The server takes a library in new expressions one version after it has got it, and these came with 1.34. */
const SINCE_35 =
  "list.slice(int,int) same; list.flatten(int?) list; list.sort|distinct|reverse() same; lists.range(int) list";

/** A name before the dot that is one of these is no receiver. `optional` is both. */
const NAMESPACED = /^(strings|sets|format|lists|ip)\.|^optional\.(of|none|unwrap)/;

interface Overload {
  isMethod: boolean;
  operands: string[][];
  required: number;
  result: string;
  since: number;
}

const OVERLOADS = new Map<string, Overload[]>();

for (const [signatures, since] of [[SIGNATURES, 0] as const, [SINCE_35, 35] as const]) {
  for (const signature of signatures.trim().split(/\s*[;\n]\s*/)) {
    const [, before, names = "", list = "", result = ""] = /^(?:(.*)\.)?(.*)\((.*)\) (.*)$/.exec(signature) ?? [];
    const isMethod = before !== undefined && !NAMESPACED.test(signature);
    const written = [...(isMethod ? [before] : []), ...(list ? list.split(",") : [])];
    const operands = written.map((kinds) => kinds.replace("?", "").split("|"));
    const required = written.filter((kinds) => !kinds.endsWith("?")).length;
    for (const name of names.split("|").map((name) => (before && !isMethod ? `${before}.${name}` : name)))
      OVERLOADS.set(name, [...(OVERLOADS.get(name) ?? []), { isMethod, operands, required, result, since }]);
  }
}

export function isFunction(name: string, minor: number): boolean {
  return OVERLOADS.get(name)?.some(({ since }) => since <= minor) ?? false;
}

/** Gives nothing if no overload takes such operands. A method's receiver is the first. */
export function resultOf(name: string, isMethod: boolean, operands: Type[]): Type | undefined {
  const fitting = OVERLOADS.get(name)?.find(
    (overload) =>
      overload.isMethod === isMethod &&
      operands.length >= overload.required &&
      operands.length <= overload.operands.length &&
      operands.every(
        (type, at) => isOpen(type) || overload.operands[at]?.some((kind) => kind === "any" || kind === type.kind),
      ),
  );
  if (!fitting) return undefined;
  const [first = UNKNOWN] = operands;
  if (fitting.result === "same") return isOpen(first) ? UNKNOWN : { ...first, size: 0 };
  if (fitting.result === "element") {
    // A function's other operand may narrow `dyn`, but for that of orValue().
    const isKnown = first.element && (!isOpen(first.element) || first.kind === "optional");
    if (!isKnown) return UNKNOWN;
    const element = first.element as Type;
    return { ...element, size: first.kind === "optional" && element.kind === "string" ? Infinity : 0 };
  }
  const size = KEEPS_SIZE.includes(name) ? first.size : name === "split" && operands.length === 2 ? first.size : 0;
  if (fitting.result === "int" || fitting.result === "bool") return typeNamed(fitting.result, 1);
  if (fitting.result === "strings") return typeNamed("list", size, typeNamed("string"));
  // The server has no bound for what string() gives.
  return typeNamed(fitting.result, name === "string" && !isOpen(first) && first.kind !== "bytes" ? Infinity : size);
}

const KEEPS_SIZE = ["lowerAscii", "upperAscii", "substring", "trim", "find", "findAll"];
const READS_ONCE =
  "lowerAscii upperAscii substring trim url cidr isIP isCIDR quantity isQuantity semver isSemver".split(" ");

/** This is the cost of reading a string once. */
export function traversal(size: number): number {
  return Math.ceil(size * 0.1);
}

/** Infinity times nothing is nothing here. */
export function times(a: number, b: number): number {
  return a === 0 || b === 0 ? 0 : a * b;
}

/** Gives the server's estimate for the call alone, or less. */
export function costOf(name: string, isMethod: boolean, [first = UNKNOWN, second = UNKNOWN]: Type[]): number {
  if (READS_ONCE.includes(name)) return traversal(first.size);
  switch (name) {
    case "matches":
    case "find":
    case "findAll":
      return isMethod ? times(traversal(first.size + 1), Math.ceil(second.size * 0.25)) : 1;
    case "contains":
      return times(traversal(first.size), traversal(second.size));
    case "startsWith":
    case "endsWith":
      return traversal(second.size);
    case "replace":
    case "split":
    case "ip.isCanonical":
      return traversal(2 * first.size);
    case "ip":
      return isMethod ? 1 : traversal(first.size);
    case "validate":
      return times(traversal(second.size), 32);
    case "join":
      return traversal(times(first.size, first.element?.size ?? 0));
    case "isSorted":
    case "sum":
    case "min":
    case "max":
    case "indexOf":
    case "lastIndexOf":
      return first.element
        ? times(first.size, 1 + (first.element.kind === "string" ? traversal(first.element.size) : 0))
        : traversal(first.size);
    case "sets.contains":
    case "sets.intersects":
    case "sets.equivalent":
      return 1 + times(first.size, second.size) * (name === "sets.equivalent" ? 2 : 1);
    case "dyn":
    case "string":
    case "bytes":
    case "format":
    case "strings.quote":
      return 0;
    default:
      return 1;
  }
}
