import { suggestion } from "../../nearest.ts";
import { type RuleEntry, rulesInGroup, rulesNamed } from "../../runtime/catalogue.ts";
import type { Finding, Notice } from "../results.ts";

/** One name in a comment, an annotation or an entry of `ignores`. */
export interface Ignore {
  by: "comment" | "annotation" | "path";
  file: string;
  line?: number;
  column?: number;
  /** Of an annotation. */
  object?: Finding["object"];
  name: string;
  reason: string;
  isUsed: boolean;
  /** Whether the run may not have seen all that it covers. */
  mayServeElsewhere?: boolean;
}

/** Resolves the names in ignores. The catalogue is read only if there is one. */
export class RuleNames {
  readonly #resolved = new Map<string, Set<string>>();

  constructor(readonly catalogue: () => readonly RuleEntry[]) {}

  of(typed: string): Set<string> {
    let names = this.#resolved.get(typed);
    if (!names) {
      const rules =
        typed === "" ? [] : [...rulesInGroup(this.catalogue(), typed), ...rulesNamed(this.catalogue(), typed)];
      names = new Set(rules.map(({ name }) => name));
      this.#resolved.set(typed, names);
    }
    return names;
  }

  /** Why `typed` stands for no rule. */
  complaint(typed: string): string {
    const known = this.catalogue().map(({ name }) => name);
    return `unknown rule "${typed}"${suggestion(typed, known)}`;
  }
}

type Flaw = Pick<Notice, "kind" | "message">;

function flawOf(ignore: Ignore, names: RuleNames, ranWhole: (name: string) => boolean): Flaw | undefined {
  const { by, name, reason, isUsed } = ignore;
  const subject = by === "path" ? "the entry of ignores" : `the ignore ${by}`;
  if (name === "") return { kind: "invalid-ignore", message: `${subject} names no rule, so it hides nothing` };
  if (names.of(name).size === 0)
    return { kind: "invalid-ignore", message: `${subject} names the ${names.complaint(name)}` };
  if (!isUsed && !ignore.mayServeElsewhere && ranWhole(name))
    return { kind: "unused-ignore", message: `${subject} hides no finding${name === "all" ? "" : ` of ${name}`}` };
  if (isUsed && reason === "") {
    const remedy = by === "path" ? 'add "reason"' : 'add one after " -- "';
    return { kind: "unexplained-ignore", message: `${subject} gives no reason; ${remedy}` };
  }
  return undefined;
}

/** One that several renderings or modules met is used if any of them used it. */
export function noticesOf(ignores: Ignore[], names: RuleNames, ranWhole: (name: string) => boolean): Notice[] {
  const written = new Map<string, Ignore>();
  for (const ignore of ignores) {
    const key = JSON.stringify([ignore.file, ignore.line, ignore.column, ignore.name]);
    if (!written.get(key)?.isUsed) written.set(key, ignore);
  }
  const notices = new Map<string, Notice>();
  for (const ignore of written.values()) {
    const flaw = flawOf(ignore, names, ranWhole);
    const notice = flaw && {
      kind: flaw.kind,
      file: ignore.file,
      line: ignore.line,
      column: ignore.column,
      message: flaw.message,
    };
    if (notice) notices.set(JSON.stringify(notice), notice);
  }
  return [...notices.values()];
}
