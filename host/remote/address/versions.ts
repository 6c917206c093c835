/** Chooses among versions with the ranges of Masterminds' library, which Helm, Flux and Argo CD use and npm's does not match. */

import { FetchFailure } from "./failure.ts";
import { LONGEST_RANGE } from "./limits.ts";

interface Version {
  numbers: number[];
  prerelease: string[];
}

/** `given` counts the numbers before the first that is missing or a wildcard. */
type Bound = Version & { given: number };

const SUFFIX = String.raw`(?:-([\da-zA-Z-]+(?:\.[\da-zA-Z-]+)*))?(?:\+[\da-zA-Z.-]+)?`;
const BOUND = String.raw`v?((?:\d+|[xX*])(?:\.(?:\d+|[xX*])){0,2})${SUFFIX}`;
const VERSION = new RegExp(String.raw`^v?(\d+(?:\.\d+){0,2})${SUFFIX}$`);
const TERM = new RegExp(String.raw`\s*(!=|>=|=>|<=|=<|~>|[=<>~^]?)\s*${BOUND}(?:\s*,|\s+|$)`, "gy");
const WHOLE_VERSION = new RegExp(String.raw`^v?\d+\.\d+\.\d+${SUFFIX}$`);

export function isWholeVersion(text: string): boolean {
  return WHOLE_VERSION.test(text);
}

/** A tag or a path that names a release, as v1.2.3 and web-1.2.3 do, is taken never to move. */
export function namesRelease(text: string): boolean {
  return /\d+\.\d+\.\d+/.test(text);
}

function boundOf(dotted: string, prerelease: string | undefined): Bound {
  const parts = [...dotted.split("."), "x"].map(Number);
  const given = parts.findIndex(Number.isNaN);
  const numbers = [0, 1, 2].map((index) => (index < given ? (parts[index] as number) : 0));
  return { numbers, given, prerelease: prerelease?.split(".") ?? [] };
}

function compareNumbers(a: Version, b: Version, count: number): number {
  const differences = a.numbers.slice(0, count).map((number, index) => number - (b.numbers[index] as number));
  return differences.find(Boolean) ?? 0;
}

function comparePrereleases(a: string[], b: string[]): number {
  if (a.length === 0 || b.length === 0) return b.length - a.length;
  for (const [index, own] of a.entries()) {
    const other = b[index];
    if (other === undefined) return 1;
    if (own === other) continue;
    const [isNumber, isOtherNumber] = [/^\d+$/.test(own), /^\d+$/.test(other)];
    if (isNumber !== isOtherNumber) return isNumber ? -1 : 1;
    return (isNumber ? Number(own) < Number(other) : own < other) ? -1 : 1;
  }
  return a.length - b.length;
}

function compare(a: Version, b: Version): number {
  return compareNumbers(a, b, 3) || comparePrereleases(a.prerelease, b.prerelease);
}

function holds(version: Version, operator: string, bound: Bound): boolean {
  const { given, numbers } = bound;
  const order = compare(version, bound);
  const agreesIn = (count: number): boolean => order >= 0 && compareNumbers(version, bound, count) === 0;
  const isZero = numbers.every((number) => number === 0);
  switch (operator) {
    case "<":
      return order < 0;
    case ">=":
    case "=>":
      return order >= 0;
    case ">":
      return (given % 3 ? compareNumbers(version, bound, given) : order) > 0;
    case "<=":
    case "=<":
      return (given < 3 ? compareNumbers(version, bound, given || 2) : order) <= 0;
    case "!=":
      return (
        (given === 1
          ? compareNumbers(version, bound, 1)
          : given === 2
            ? compareNumbers(version, bound, 2) || comparePrereleases(version.prerelease, bound.prerelease)
            : order) !== 0
      );
    case "~":
    case "~>":
      return agreesIn(isZero && given === 3 ? 0 : Math.min(given, 2));
    case "^":
      return agreesIn(numbers[0] || given === 1 ? 1 : numbers[1] || given === 2 ? 2 : 3);
    default:
      return given < 3 ? agreesIn(given) : order === 0;
  }
}

function parseRange(range: string): (version: Version) => boolean {
  if (range.length > LONGEST_RANGE)
    throw new FetchFailure("bad-version", `it is longer than ${LONGEST_RANGE} characters`);
  const alternatives = range.split("||").map((written) => {
    const text = written.replace(/([^\s,]+)\s+-\s+([^\s,]+)/g, ">=$1 <=$2").trim();
    const matches = [...text.matchAll(TERM)];
    if (text === "" || text.endsWith(",") || matches.map(([all]) => all).join("") !== text)
      throw new FetchFailure("bad-version", "it is no version and no range of versions");
    const terms = matches.map(([, operator = "", dotted = "", pre]) => ({ operator, bound: boundOf(dotted, pre) }));
    const takesPrereleases = terms.some(({ bound }) => bound.prerelease.length > 0);
    return (version: Version): boolean =>
      (takesPrereleases || version.prerelease.length === 0) &&
      terms.every(({ operator, bound }) => holds(version, operator, bound));
  });
  return (version) => alternatives.some((accepts) => accepts(version));
}

/** An empty range takes any release. A version that is spelled as the range is wins, as in Helm. */
export function newestOf(versions: string[], range: string): string | undefined {
  if (versions.includes(range)) return range;
  const accepts = parseRange(range.trim() || "*");
  let newest: [string, Version] | undefined;
  for (const text of versions) {
    const [, dotted, prerelease] = VERSION.exec(text) ?? [];
    const version = dotted && boundOf(dotted, prerelease);
    if (version && accepts(version) && (!newest || compare(version, newest[1]) > 0)) newest = [text, version];
  }
  return newest?.[0];
}

/** Throws if no version is in the range. */
export function requireNewestOf(versions: string[], range: string): string {
  const chosen = newestOf(versions, range);
  if (chosen !== undefined) return chosen;
  const newest = newestOf(versions, "*") ?? newestOf(versions, ">=0.0.0-0");
  throw new FetchFailure("absent", `no version matches${newest ? `, and the newest is ${newest}` : ""}`);
}
