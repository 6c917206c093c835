import { naturalNumber } from "../text/strings";

export const enum Level {
  Privileged,
  Baseline,
  Restricted,
}

/** Stands for every version after the last one that changed the standards. */
export const LATEST_MINOR = i32.MAX_VALUE;

/** A level of the Pod Security Standards at one Kubernetes version. */
export class Standard {
  constructor(
    readonly level: Level,
    /** The Y of v1.Y. */
    readonly minor: i32,
  ) {}

  /** Whether the version is v1.`minor` or later. */
  since(minor: i32): bool {
    return this.minor >= minor;
  }
}

/** -1 for an unknown name. */
export function levelNamed(name: string): i32 {
  return name == "privileged"
    ? Level.Privileged
    : name == "baseline"
      ? Level.Baseline
      : name == "restricted"
        ? Level.Restricted
        : -1;
}

/** The minor of `v1.Y` or `latest`; -1 for anything else. */
export function minorOf(version: string): i32 {
  if (version == "latest") return LATEST_MINOR;
  const hasLeadingZero = version.length > 4 && version.startsWith("v1.0");
  return version.startsWith("v1.") && !hasLeadingZero ? naturalNumber(version.substring(3)) : -1;
}
