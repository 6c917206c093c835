/** This is the result of running our rules on a scanner's own tests. test/migration.test.ts keeps it true. */
export interface Measurement {
  /** A verdict is that of one check on one manifest, or on a few that belong together. */
  verdicts: number;
  /** These mapped checks have no test that could be read. */
  untested: string;
  /** For each check, these count the tests that only the scanner flags, and those that only wardpack does. */
  disagreements: Record<string, [theirs: number, ours: number]>;
}

/** A key of its tables may name several checks, with spaces between. */
export interface Peer {
  title: string;
  /** Its aliases start with this. */
  prefix: string;
  /** This says which version was compared, and how. */
  basis: string;
  leftOut: Record<string, string>;
  /** These checks judge no manifest of an application. A key may also hold a range, as `A-01…A-09`. */
  beyondManifests?: Record<string, string>;
  differences: Record<string, string>;
  /** These settings, under `rules` in wardpack.yaml, give a check's behaviour. */
  settings?: Record<string, Record<string, object>>;
  measured?: Measurement;
}
