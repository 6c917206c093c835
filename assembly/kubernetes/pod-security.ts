import { naturalNumber } from "../text/strings";

export const enum Level {
  Privileged,
  Baseline,
  Restricted,
}

/** This stands for every version after the last one that changed the standards. */
export const LATEST_MINOR = i32.MAX_VALUE;

export class Standard {
  constructor(
    readonly level: Level,
    /** This is the Y of v1.Y. */
    readonly minor: i32,
  ) {}

  /** This says whether the version is v1.`minor` or later. */
  since(minor: i32): bool {
    return this.minor >= minor;
  }
}

/** An unknown name gives -1. */
export function levelNamed(name: string): i32 {
  return name == "privileged"
    ? Level.Privileged
    : name == "baseline"
      ? Level.Baseline
      : name == "restricted"
        ? Level.Restricted
        : -1;
}

/** This gives the minor of `v1.Y` or `latest`; -1 for anything else. */
export function minorOf(version: string): i32 {
  if (version == "latest") return LATEST_MINOR;
  const hasLeadingZero = version.length > 4 && version.startsWith("v1.0");
  return version.startsWith("v1.") && !hasLeadingZero ? naturalNumber(version.substring(3)) : -1;
}
