// What both exports promise. It imports nothing, so that its declarations stand alone.

export type Severity = "info" | "warning" | "error";

/** YAML or JSON, with the name that the report gives it. */
export interface Source {
  file: string;
  /** Bytes are UTF-8, or UTF-16 after a byte order mark. */
  text: string | Uint8Array;
}

export interface CommonOptions {
  /** The modules' settings, as in wardpack.yaml: an object, or YAML text. */
  settings?: { readonly [key: string]: unknown } | string;
  /** The only rules to run: names, aliases, categories or `all`. */
  select?: readonly string[];
  /** Rules to leave out, named in the same ways. */
  ignore?: readonly string[];
  /** Whether to judge as the cluster will: each object alone, with no ignore and no baseline. */
  admission?: boolean;
}

/** Modules with their settings. It can be used any number of times, and by several callers at once. */
export interface Pack {
  /** Every rule of its modules, whether or not the settings turn it on. */
  readonly rules: readonly Rule[];
  /** Checks YAML or JSON. The objects of one call can refer to each other. */
  check(manifests: string | Source | readonly (string | Source)[]): Promise<Report>;
  /** Checks plain objects. The report calls the first `objects[0]`. */
  checkObjects(objects: object | readonly object[]): Promise<Report>;
}

/** An entry of `wardpack rules --format json`. */
export interface Rule {
  name: string;
  category: string;
  /** The default. */
  severity: Severity | "off";
  summary: string;
  aliases: string[];
  fix?: "safe" | "unsafe";
  /** Whether it is left out at admission. */
  filesOnly: boolean;
}

export interface Finding {
  rule: string;
  severity: Severity;
  message: string;
  help: string;
  file: string;
  /** Lines and columns count from 1. A column counts Unicode code points. */
  line: number;
  column: number;
  /** Just past the end. */
  endLine?: number;
  endColumn?: number;
  object: { apiVersion: string; kind: string; namespace?: string; name?: string };
  /** A JSON pointer into the object. */
  path: string;
  /** Present if `wardpack check --fix` has a fix for it. */
  fix?: { safe: boolean };
}

/** What `wardpack check --format json` prints, and the verdict. */
export interface Report {
  /** False if a finding is at or above `failOn`, or if there is any entry in `errors`. */
  passed: boolean;
  version: 1;
  findings: Finding[];
  /** Input that could not be read, or that held no object at all. */
  errors: { file: string; line?: number; column?: number; message: string }[];
  /** Documents that are no manifests, and CRDs' expressions that could not be evaluated. */
  skipped: { file: string; line?: number; reason: string; rule?: string; objects?: number }[];
  kindsWithoutSchema: { apiVersion: string; kind: string; objects: number }[];
  /** The findings that an ignore or the baseline keeps out of `findings`. */
  hidden: (Finding & { hiddenBy: string; reason?: string; deniedAtAdmission: boolean })[];
  /** Ignores that are unused, invalid or unexplained. */
  notices: { kind: string; file: string; line?: number; column?: number; message: string }[];
  summary: { files: number; objects: number; error: number; warning: number; info: number };
}

/** Why `loadPack` refused its options. The message has a line for each problem, after `FILE:LINE:COLUMN: ` if known. */
export class SettingsError extends Error {
  override name = "SettingsError";
}
