// Both exports promise these types. The file imports nothing, so that its declarations stand alone.

export type Severity = "info" | "warning" | "error";

/** A source is YAML or JSON, with the name that the report gives it. */
export interface Source {
  file: string;
  /** Bytes are UTF-8, or UTF-16 after a byte order mark. */
  text: string | Uint8Array;
}

export interface CommonOptions {
  /** The modules' settings are written as in wardpack.yaml, in an object or in YAML text. */
  settings?: { readonly [key: string]: unknown } | string;
  /** Only these rules run. Each is a name, an alias, a category, a framework, a control or `all`. */
  select?: readonly string[];
  /** These rules are left out. They are named in the same ways. */
  ignore?: readonly string[];
  /** The rules judge as the cluster will: each object alone, with no ignore and no baseline. */
  admission?: boolean;
}

/** A pack holds modules with their settings. It can be used any number of times, and by several callers at once. */
export interface Pack {
  /** This lists every rule of its modules, whether or not the settings turn it on. */
  readonly rules: readonly Rule[];
  /** Checks YAML or JSON. The objects of one call can refer to each other. */
  check(manifests: string | Source | readonly (string | Source)[]): Promise<Report>;
  /** Checks plain objects. The report calls the first `objects[0]`. */
  checkObjects(objects: object | readonly object[]): Promise<Report>;
}

/** This is an entry of `wardpack rules --format json`. */
export interface Rule {
  name: string;
  category: string;
  /** This is the default severity. */
  severity: Severity | "off";
  summary: string;
  aliases: string[];
  fix?: "safe" | "unsafe";
  /** The rule does not run at admission. */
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
  /** The position lies just past the end. */
  endLine?: number;
  endColumn?: number;
  object: { apiVersion: string; kind: string; namespace?: string; name?: string };
  /** This is a JSON pointer into the object. */
  path: string;
  /** This is present if `wardpack check --fix` has a fix for it. */
  fix?: { safe: boolean };
}

/** A report holds what `wardpack check --format json` prints, and the verdict. */
export interface Report {
  /** This is false if a finding is at or above `failOn`, or if there is any entry in `errors`. */
  passed: boolean;
  version: 1;
  findings: Finding[];
  /** This input could not be read, or held no object at all. */
  errors: { file: string; line?: number; column?: number; message: string }[];
  /** The input deploys these, and they could not be rendered. The library renders nothing, so it has none. */
  unrendered: { object: Finding["object"]; file: string; line: number; reason: string; accepted: boolean }[];
  /** These are documents that are no manifests, and CRDs' expressions that could not be evaluated. */
  skipped: { file: string; line?: number; reason: string; rule?: string; objects?: number }[];
  kindsWithoutSchema: { apiVersion: string; kind: string; objects: number }[];
  /** An ignore or the baseline keeps these out of `findings`. */
  hidden: (Finding & { hiddenBy: string; reason?: string; deniedAtAdmission: boolean })[];
  /** These ignores are unused, invalid or unexplained. */
  notices: { kind: string; file: string; line?: number; column?: number; message: string }[];
  /** If `select` names a framework, this has the verdict on each of its controls. */
  controls?: {
    framework: string;
    id: string;
    status: "passed" | "failed" | "unknown";
    rules: string[];
    findings: number;
    hidden: number;
    exempt: number;
    reason?: string;
  }[];
  summary: { files: number; objects: number; error: number; warning: number; info: number };
}

/** `loadPack` refused its options. The message has a line for each problem, after `FILE:LINE:COLUMN: ` if that is known. */
export class SettingsError extends Error {
  override name = "SettingsError";
}
