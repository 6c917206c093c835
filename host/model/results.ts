/** What a run found. `check --format json` prints this, less the excerpts. */

import type { Severity } from "./catalogue.ts";
import type { ModuleInfo } from "./checker.ts";
import type { Excerpt } from "./excerpt.ts";
import type { Ignore } from "./ignore.ts";
import type { Input } from "./input.ts";
import type { ObjectId, Question, Span } from "./records.ts";
import type { SourceText } from "./source-text.ts";

export interface SourceLocation {
  file: string;
  /** Absent where rendered text cannot be traced to a line. */
  line?: number;
  column?: number;
  /** Only where the report shows code. A function, where there may be too many to hold at once. */
  excerpt?: Excerpt | (() => Excerpt);
}

/** One run of Helm or Kustomize. */
export interface Rendering {
  tool: "helm" | "kustomize";
  /** The folder of the chart or kustomization. */
  path: string;
  /** The name of the value set, unless the chart has its default values. */
  values?: string;
}

export interface Fix {
  safe: boolean;
  /** A JSON Patch for the object. */
  patch: string;
  /** Why --fix left it, as the end of "not fixed, since …". */
  obstacle?: string;
}

export interface Finding extends SourceLocation {
  rule: string;
  severity: Severity;
  message: string;
  help: string;
  object: ObjectId;
  /** A JSON pointer into the object. */
  path: string;
  /** `path`, with the items of lists named rather than numbered. Only where the run asks for it. */
  stablePath?: string;
  /** What tells it from other findings of its rule at `stablePath`. */
  detail?: string;
  /** The offending value, which holds no secret. It comes with `stablePath`, if the module can give it. */
  value?: string;
  /** Its bytes in `file`. Absent for a rendered object. */
  written?: { text: SourceText; span: Span; masked(): Span[] };
  fix?: Fix;
  /** Those that show it. With these, `path` and `fix` apply to the first one's output, not to `file`. */
  renderings?: Rendering[];
  /** What a kustomization's source calls the object. */
  writtenName?: { namespace: string; name: string };
  /** What was checked. */
  input?: Input;
  /** Whether it is at or above `failOn`. */
  fails?: boolean;
  /** In an audit: the uid of `object`. */
  uid?: string;
  /** In an audit: what `object` has made and only that has the fault, so that `path` leads into it. */
  foundIn?: ObjectId;
  /** In an audit: whether admission would deny for it. */
  isDenied?: boolean;
  /** What tells a repeat in another rendering. */
  fault?: string;
}

/** What keeps a finding out of the report. */
export interface Hiding {
  by: "baseline" | "comment" | "annotation" | "path" | "owner";
  reason?: string;
  /** Whether the cluster would deny the object for it all the same. */
  isDenied: boolean;
}

export interface HiddenFinding extends Finding {
  hiding: Hiding;
}

/** Something to tidy among the ignores or in the baseline. Only --strict-ignores makes it fail a run. */
export interface Notice {
  kind: "unused-ignore" | "invalid-ignore" | "unexplained-ignore" | "stale-baseline-entry";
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
}

export interface Skipped {
  file: string;
  /** Set where only this document of the file was skipped. */
  line?: number;
  reason: string;
  /** Set where only an expression of this rule was skipped, first at this place and in so many objects. */
  rule?: string;
  objects?: number;
}

export interface KindCount {
  apiVersion: string;
  kind: string;
  objects: number;
}

export class Results {
  findings: Finding[] = [];
  hidden: HiddenFinding[] = [];
  notices: Notice[] = [];
  /** The ignore annotations that are meant for wardpack. */
  annotations: Ignore[] = [];
  /** Those that were read to the end, with findings or without. */
  checkedFiles?: () => string[];
  /** What the rules asked of a cluster. */
  questions: Question[] = [];
  /** What an audit has read. */
  audited?: { server: string; context?: string; namespace?: string; selector?: string };
  /** The pipeline prints nothing, so it leaves here what the user should be told. */
  notes: string[] = [];
  /** These are the new texts of the baselines, for the caller to write. */
  baselines: { file: string; text?: string; summary: string }[] = [];
  /** These gave the verdicts. */
  modules: ModuleInfo[] = [];
  /** For each written object, this says how many copies of it one rendering has at most. */
  renderedCopies = new Map<string, number>();
  /** The names of the rules that ran. */
  rules = new Set<string>();
  /** Those that --fix mended, at their places before it did. Absent without that flag. */
  fixed?: Finding[];
  errors: InputError[] = [];
  skipped: Skipped[] = [];
  kindsWithoutSchema: KindCount[] = [];
  /** Those that were checked, skipped or unreadable. */
  files = 0;
  objects = 0;

  get hasFailed(): boolean {
    return this.findings.some(({ fails }) => fails);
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

  /** In an audit: how many top owners admission would deny, whatever hides the cause. */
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
    for (const findings of [this.findings, this.hidden])
      findings.sort((a, b) => comparePlaces(a, b) || compareText(a.rule, b.rule));
    this.notices.sort(comparePlaces);
    this.errors.sort(comparePlaces);
    this.skipped.sort(comparePlaces);
    this.kindsWithoutSchema.sort((a, b) => compareText(a.kind, b.kind) || compareText(a.apiVersion, b.apiVersion));
  }
}

export function hiddenBy(finding: Finding, { by, reason }: Omit<Hiding, "isDenied">): HiddenFinding {
  return { ...finding, hiding: { by, reason: reason || undefined, isDenied: finding.isDenied ?? false } };
}

function compareText(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

function comparePlaces(a: Omit<InputError, "message">, b: Omit<InputError, "message">): number {
  return compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
}

/** A foreign policy's rejection has this stable path. Baselines store it. */
export const REJECTION = "(rejection)";
