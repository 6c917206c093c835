/** A baseline at work in one run: it hides what it knows, and may be written anew. */
import { existsSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { causeOf, errorCode, UserError } from "../../errors.ts";
import { readInput } from "../../input/read.ts";
import { printNote } from "../../report/output.ts";
import { counted } from "../../report/terminal.ts";
import type { PolicyModule } from "../../runtime/module.ts";
import { causeOfWriting, writeWhole } from "../../write-whole.ts";
import type { Finding, Notice, Results } from "../results.ts";
import type { BaselineChoice } from "./flags.ts";
import { type Entry, parseBaseline, printBaseline, type ReadEntry } from "./format.ts";
import { type Allowance, type Identity, match } from "./match.ts";
import { Residents } from "./residents.ts";

/** What a run has looked at. */
export interface Scope {
  /** Whether its findings lie in files. Those of a cluster do not. */
  isInFile(finding: Finding): boolean;
  hasFile(path: string): boolean;
  /** For an entry without a file. */
  hasObject(object: Entry["object"]): boolean;
  /** Whether it would have found this file, had it existed. */
  hasPlaceOf(path: string): boolean;
}

export class Baseline {
  readonly #text: string | undefined;
  readonly #entries: ReadEntry[];
  readonly #folder: string;

  /** Reads the file at once, so that a broken one stops the run before it starts. */
  constructor(
    private readonly choice: BaselineChoice,
    private readonly reader: PolicyModule,
  ) {
    const { file, action } = choice;
    this.#folder = dirname(resolve(file));
    try {
      this.#text = readInput(file).toString();
    } catch (error) {
      const isMissing = errorCode(error) === "ENOENT";
      const remedy = isMissing && action !== "write" ? "; --write-baseline makes one" : "";
      if (!isMissing || action !== "write" || !existsSync(this.#folder))
        throw new UserError(
          `cannot ${action === "write" ? "write" : "read"} the baseline ${file}: ${causeOf(error)}${remedy}`,
        );
    }
    this.#entries = parseBaseline(file, this.#text ?? "", action !== "read");
  }

  /** `hasContext` says that the run has read the neighbours of its files, even if it reports on none of them. */
  apply(results: Results, scope: Scope, hasContext = false): void {
    const { action } = this.choice;
    const files = new Set(this.#entries.flatMap(({ file }) => file ?? []));
    const gone = new Set([...files].filter((file) => !existsSync(this.#pathOf(file))));
    const identities = results.findings.map((finding) => this.#identityOf(finding, scope));
    const reported = new Set(identities.map(({ file }) => file));
    const isReached = (file: string): boolean =>
      gone.has(file) || reported.has(file) || scope.hasFile(this.#pathOf(file)) || scope.hasPlaceOf(this.#pathOf(file));
    // A finding may rest on another file, such as a Service or an overlay, and then only seems to be mended.
    const isWhole = hasContext || scope.hasPlaceOf(this.#folder) || [...files].every(isReached);
    const isChecked = ({ file, rule }: Entry): boolean =>
      file !== undefined && results.rules.has(rule) && scope.hasFile(this.#pathOf(file));
    const isJudged = (entry: Entry): boolean => {
      if (entry.file === undefined) return results.rules.has(entry.rule) && scope.hasObject(entry.object);
      return gone.has(entry.file) ? scope.hasPlaceOf(this.#pathOf(entry.file)) : isWhole && isChecked(entry);
    };
    const residents = new Residents(this.reader);
    const hasLeft = ({ file = "", object }: Entry): boolean =>
      gone.has(file) || residents.lacks(this.#pathOf(file), object);
    const { matches, allowances } = match(identities, this.#entries, hasLeft);
    const spare = allowances.filter(({ left }) => left > 0);
    const stale = spare.filter(({ entry }) => isJudged(entry));
    results.hide((_, index) =>
      action === "write" || matches[index] ? { by: "baseline", reason: matches[index]?.reason } : undefined,
    );
    if (action === "read") {
      results.notices = results.notices.concat(stale.map((allowance) => this.#noticeOf(allowance)));
      return;
    }

    const borrowed = new Set<ReadEntry>();
    const current = identities.flatMap((identity, index): Entry[] => {
      const entry = matches[index];
      // A cluster's object may be known by its manifest's entry, which then stays as it is.
      if (entry && entry.file !== undefined && identity.file === undefined) borrowed.add(entry);
      else if (entry || action === "write") return [{ ...identity, count: 1, reason: entry?.reason }];
      return [];
    });
    const unjudged = allowances.flatMap(({ entry, left }) => {
      if (borrowed.has(entry)) return [entry];
      return left > 0 && !isJudged(entry) ? [{ ...entry, count: left }] : [];
    });
    this.#write([...current, ...unjudged], matches.filter((entry) => !entry).length, stale);
    if (!isWhole && spare.some(({ entry }) => isChecked(entry)))
      printNote("entries that seem stale were kept; only a run over all the baseline's files, or --within, can tell");
  }

  #pathOf(file: string): string {
    return resolve(this.#folder, file);
  }

  #identityOf(finding: Finding, scope: Scope): Identity {
    const { kind, namespace, name } = { ...finding.object, ...finding.writtenName };
    return {
      file: scope.isInFile(finding) ? relative(this.#folder, finding.file).replaceAll(sep, "/") : undefined,
      object: { kind, namespace: namespace || undefined, name: name || undefined },
      rule: finding.rule,
      at: finding.stablePath ?? finding.path,
    };
  }

  #noticeOf({ entry, left }: Allowance): Notice {
    const { rule, object, file, count, line } = entry;
    const name = `${object.kind} ${[object.namespace, object.name].filter(Boolean).join("/")}`.trimEnd();
    const state = left < count ? `is found ${counted(count - left, "time")}, not ${count},` : "is no longer found";
    const message = `${rule} ${state} in ${name}${file === undefined ? "" : ` of ${file}`}`;
    return { kind: "stale-baseline-entry", file: this.choice.file, line, column: 1, message };
  }

  #write(entries: Entry[], unknown: number, stale: Allowance[]): void {
    const { file, action } = this.choice;
    const text = printBaseline(entries);
    try {
      if (text !== this.#text) writeWhole(file, [text]);
    } catch (error) {
      throw new UserError(`cannot write the baseline ${file}: ${causeOfWriting(error)}`);
    }
    const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);
    const added = action === "write" ? `${unknown} added, ` : "";
    const total = counted(sum(entries.map(({ count }) => count)), "finding");
    printNote(`the baseline ${file} holds ${total}: ${added}${sum(stale.map(({ left }) => left))} dropped`);
  }
}
