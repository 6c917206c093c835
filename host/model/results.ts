/** These types hold what a run found. `check --format json` prints them, less the excerpts. */

import type { Severity } from "./catalogue.ts";
import type { ModuleInfo } from "./checker.ts";
import type { DeploymentCount, Unrendered } from "./deployment.ts";
import type { Excerpt } from "./excerpt.ts";
import type { ControlResult } from "./frameworks.ts";
import type { Ignore } from "./ignore.ts";
import type { Input } from "./input.ts";
import type { GuestFinding, ObjectId, Question, Span } from "./records.ts";
import type { SourceText } from "./source-text.ts";
import type { Changes, Past } from "./update.ts";

export interface SourceLocation {
  file: string;
  /** Rendered text cannot always be traced to a line. */
  line?: number;
  column?: number;
  /** Only a report that shows code asks for this. It is a function where there may be too many to hold at once. */
  excerpt?: () => Excerpt | undefined;
}

/** This names one run of a renderer. */
export interface Rendering {
  tool: string;
  /** This is the folder of the chart or kustomization. */
  path: string;
  /** This names the value set, unless the chart has its default values. */
  values?: string;
  /** This object asks for the rendering, such as `HelmRelease shop/web`. */
  deployer?: string;
}

export interface Fix {
  safe: boolean;
  /** This is a JSON Patch for the object. */
  patch: string;
  /** This says why --fix left it, and ends the sentence "not fixed, since …". */
  obstacle?: string;
}

export interface Finding extends SourceLocation {
  rule: string;
  severity: Severity;
  message: string;
  help: string;
  object: ObjectId;
  /** This is a JSON pointer into the object. */
  path: string;
  /** This is `path` with the items of lists named, not numbered. A run has to ask for identities to get it. */
  stablePath?: string;
  /** This tells it from other findings of its rule at `stablePath`. */
  detail?: string;
  /** The offending value holds no secret. It comes with `stablePath`, if the module can give it. */
  value?: string;
  /** These are its bytes in `file`. A rendered object has none. */
  written?: { text: SourceText; span: Span; masked(): Span[] };
  fix?: Fix;
  /** These renderings show it. `path` and `fix` then apply to the first one's output, not to `file`. */
  renderings?: Rendering[];
  /** This template printed the field, if the finding points at a release or its values instead. */
  template?: SourceLocation;
  /** These values gave the field, if the finding points at a template. A run has to ask for them. */
  givenAt?: SourceLocation[];
  /** A kustomization's source calls the object by this name. */
  writtenName?: { namespace: string; name: string };
  input?: Input;
  /** Its severity is at or above `failOn`. */
  fails?: boolean;
  /** An audit sets this to the uid of `object`. */
  uid?: string;
  /** An audit sets this if only something that `object` has made has the fault. `path` then leads into that. */
  foundIn?: ObjectId;
  /** An audit says here whether admission would deny the object for it. */
  isDenied?: boolean;
  age?: GuestFinding["age"];
  past?: Past;
  /** The update does not bring it. */
  isOld?: boolean;
  /** Every rendering that shows this fault of one written object gives the same text. */
  sourceKey?: string;
}

/** This says what keeps a finding out of the report. */
export interface Hiding {
  by: "baseline" | "comment" | "annotation" | "path" | "owner" | "base";
  reason?: string;
  /** The cluster would deny the object for it all the same. */
  isDenied: boolean;
}

export interface HiddenFinding extends Finding {
  hiding: Hiding;
}

/** A notice names something to tidy among the ignores or in the baseline. Only --strict-ignores makes it fail a run. */
export interface Notice {
  kind: "unused-ignore" | "invalid-ignore" | "unexplained-ignore" | "expired-ignore" | "stale-baseline-entry";
  file: string;
  line?: number;
  column?: number;
  message: string;
}

export interface InputError {
  file: string;
  line?: number;
  column?: number;
  message: string;
  /** The error is that this was not rendered. */
  unrendered?: Unrendered;
}

export interface Skipped {
  file: string;
  /** If this is set, only this document of the file was skipped. */
  line?: number;
  reason: string;
  /** If this is set, only an expression of this rule was skipped, first at this place and in so many objects. */
  rule?: string;
  objects?: number;
}

/** The reason or the message starts with this where a JSON Schema could not be had. */
export const UNUSED_SCHEMA = "cannot use the schema";

export interface KindCount {
  apiVersion: string;
  kind: string;
  objects: number;
}

export class Results {
  findings: Finding[] = [];
  hidden: HiddenFinding[] = [];
  notices: Notice[] = [];
  /** These ignore annotations are meant for wardpack, or have expired. */
  annotations: Ignore[] = [];
  /** Gives the files that were read to the end, with findings or without. */
  checkedFiles?: () => string[];
  /** The rules asked a cluster these. */
  questions: Question[] = [];
  /** An audit says here what it has read. */
  audited?: { server: string; context?: string; namespace?: string; selector?: string };
  /** A run with a base says here how the objects differ from that. */
  changes?: Changes;
  /** A run that selects a framework has a verdict here for each of its controls. */
  controls?: ControlResult[];
  /** The pipeline prints nothing, so it leaves here what the user should be told. */
  notes: string[] = [];
  /** These are the new texts of the baselines, for the caller to write. */
  baselines: { file: string; text?: string; summary: string }[] = [];
  /** These gave the verdicts. */
  modules: ModuleInfo[] = [];
  /** For each written object, this says how many copies of it one rendering has at most. */
  renderedCopies = new Map<string, number>();
  /** The rules of these names ran. */
  rules = new Set<string>();
  /** A run with fixes mended these. They have the places that they had before. */
  fixed?: Finding[];
  errors: InputError[] = [];
  skipped: Skipped[] = [];
  unrendered: Unrendered[] = [];
  deployments: DeploymentCount = { total: 0, rendered: 0 };
  kindsWithoutSchema: KindCount[] = [];
  /** For each written object and type, this says how many copies without a schema one rendering has at most. */
  renderedWithoutSchema = new Map<string, KindCount>();
  /** --allow-remote would have looked for a schema that is missing. */
  mayFetchSchemas = false;
  /** So many files were checked, skipped or unreadable. */
  files = 0;
  objects = 0;

  get hasFailed(): boolean {
    return this.findings.some(({ fails }) => fails);
  }

  /** Names the exit status. A run that has not seen everything neither passes nor merely fails. */
  outcome(noticesFail: boolean): "passed" | "failed" | "error" {
    if (this.errors.length > 0) return "error";
    return this.hasFailed || (noticesFail && this.notices.length > 0) ? "failed" : "passed";
  }

  /** Counts a written object as often as one rendering holds it, however many renderings do. */
  countCopies(identity: string, copies: number): void {
    const most = this.renderedCopies.get(identity) ?? 0;
    this.objects += Math.max(0, copies - most);
    this.renderedCopies.set(identity, Math.max(most, copies));
  }

  count(severity: Severity): number {
    return this.findings.reduce((sum, finding) => sum + Number(finding.severity === severity), 0);
  }

  /** Counts the top owners in an audit that admission would deny, whatever hides the cause. */
  get deniedObjects(): number {
    return new Set(
      [...this.findings, ...this.hidden].flatMap(({ isDenied, uid, file }) => (isDenied ? [uid ?? file] : [])),
    ).size;
  }

  /** Moves to `hidden` each finding for which `coverOf` gives something. */
  hide(coverOf: (finding: Finding) => Omit<Hiding, "isDenied"> | undefined): void {
    this.findings = this.findings.filter((finding) => {
      const cover = coverOf(finding);
      if (cover) this.hidden.push(hiddenBy(finding, cover));
      return !cover;
    });
  }

  sort(): void {
    for (const findings of [this.findings, this.hidden]) findings.sort(compareFindings);
    this.notices.sort(comparePlaces);
    this.errors.sort(comparePlaces);
    this.skipped.sort(comparePlaces);
    this.unrendered.sort(comparePlaces);
    this.kindsWithoutSchema.sort((a, b) => compareText(a.kind, b.kind) || compareText(a.apiVersion, b.apiVersion));
  }
}

export function hiddenBy(finding: Finding, { by, reason }: Omit<Hiding, "isDenied">): HiddenFinding {
  return { ...finding, hiding: { by, reason: reason || undefined, isDenied: finding.isDenied ?? false } };
}

export function compareFindings(a: Finding, b: Finding): number {
  return comparePlaces(a, b) || compareText(a.rule, b.rule);
}

export function compareText(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

function comparePlaces(a: Omit<InputError, "message">, b: Omit<InputError, "message">): number {
  return compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
}

/** A foreign policy's rejection has this stable path. Baselines store it. */
export const REJECTION = "(rejection)";
