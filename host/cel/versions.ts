/** Implements Kubernetes' functions of semantic versions. */
import { expectParsed, expectText, expectValid } from "./values.ts";

const NUMBER = "0|[1-9]\\d*";
const IDENTIFIERS = "[\\dA-Za-z-]+(?:\\.[\\dA-Za-z-]+)*";
const VERSION = new RegExp(`^(${NUMBER})\\.(${NUMBER})\\.(${NUMBER})(?:-(${IDENTIFIERS}))?(?:\\+${IDENTIFIERS})?$`);

type Identifier = bigint | string;

/** The build metadata is left out, since no comparison looks at it. */
export class Semver {
  constructor(
    readonly numbers: bigint[],
    readonly prerelease: Identifier[],
  ) {}

  toString(): string {
    return `${this.numbers.join(".")}-${this.prerelease.join(".")}`;
  }
}

/** Drops a leading `v` and leading zeros, and fills in a missing minor or patch number. */
function normalised(text: string): string {
  const [major = "", minor, ...rest] = text.replace(/^v/, "").split(".");
  if (rest.length === 0 && /[-+]/.test(minor ?? major)) return text;
  const parts = [major, minor ?? "0", rest.length > 0 ? rest.join(".") : "0"];
  return parts.map((part) => (part.length > 1 ? part.replace(/^0*/, "").replace(/^(?!\d)/, "0") : part)).join(".");
}

function parseVersion(value: unknown, normalises: unknown): Semver | undefined {
  const [whole, ...parts] = VERSION.exec(normalises ? normalised(expectText(value)) : expectText(value)) ?? [];
  const words = parts[3]?.split(".") ?? [];
  if (whole === undefined || words.some((word) => /^0\d+$/.test(word))) return undefined;
  const numbers = parts.slice(0, 3).map(BigInt);
  const prerelease = words.map((word) => (/^\d+$/.test(word) ? BigInt(word) : word));
  const isTooLarge = [...numbers, ...prerelease].some((part) => typeof part === "bigint" && part >= 2n ** 64n);
  return isTooLarge ? undefined : new Semver(numbers, prerelease);
}

function versionOf(value: unknown): Semver {
  return expectParsed(value instanceof Semver ? value : undefined, "version");
}

/** A number comes before a word, and a list before any longer one that starts with it. */
function compareIdentifiers(left: Identifier[], right: Identifier[]): number {
  const at = left.findIndex((own, index) => own !== right[index]);
  const [own, other] = [left[at], right[at]];
  if (own === undefined || other === undefined) return Math.sign(left.length - right.length);
  if (typeof own !== typeof other) return typeof own === "bigint" ? -1 : 1;
  return own < other ? -1 : 1;
}

export function compareVersions(left: unknown, right: unknown): bigint {
  const [own, other] = [versionOf(left), versionOf(right)];
  const releaseLast = Number(own.prerelease.length === 0) - Number(other.prerelease.length === 0);
  return BigInt(
    compareIdentifiers(own.numbers, other.numbers) ||
      releaseLast ||
      compareIdentifiers(own.prerelease, other.prerelease),
  );
}

function numberAt(index: number): (version: unknown) => bigint {
  return (version) => BigInt.asIntN(64, versionOf(version).numbers[index] ?? 0n);
}

export const VERSION_FUNCTIONS = {
  semver: (text: unknown, normalises?: unknown) => expectValid(parseVersion(text, normalises), "version"),
  isSemver: (text: unknown, normalises?: unknown) => parseVersion(text, normalises) !== undefined,
  major: numberAt(0),
  minor: numberAt(1),
  patch: numberAt(2),
};
