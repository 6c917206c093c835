/** Hides the findings that a baseline knows, and gives its new text. */

import { dirname, relative, resolve, sep } from "node:path";
import type { Reader } from "../model/checker.ts";
import type { Finding, Notice, Results } from "../model/results.ts";
import { causeOf, errorCode, UserError } from "../util/errors.ts";
import { counted } from "../util/words.ts";
import { readText } from "../workspace/text.ts";
import { typeOf, type Workspace } from "../workspace/workspace.ts";
import { type BaselineEntry, parseBaseline, printBaseline, type ReadEntry } from "./format.ts";
import { type Allowance, type Identity, match, storedIdentityOf } from "./match.ts";
import { Residents } from "./residents.ts";

/** This tells a baseline what the run has looked at. */
export interface BaselineScope {
  /** Says whether the finding is this baseline's concern, and not another's. */
  isOwn(finding: Finding): boolean;
  /** The findings of a cluster and of standard input lie in no file. */
  isInFile(finding: Finding): boolean;
  hasFile(path: string): boolean;
  /** This is asked for an entry without a file. */
  hasObject(object: BaselineEntry["object"]): boolean;
  /** Says whether the run would have found this file, had it existed. */
  hasPlaceOf(path: string): boolean;
  hasRun(rule: string, path: string): boolean;
  /** The run has read the neighbours of its files, even if it reports on none of them. */
  hasContext: boolean;
  /** The run was not narrowed to some rules or modules. */
  hasEveryRule: boolean;
}

export class Baseline {
  readonly #text: string | undefined;
  readonly #entries: ReadEntry[];
  readonly #folder: string;

  /** Reads the file at once, so that a broken one stops the run before it starts. */
  constructor(
    private readonly workspace: Workspace,
    private readonly file: string,
    private readonly action: "read" | "prune" | "write",
    private readonly newReader: () => Reader,
  ) {
    this.#folder = dirname(resolve(file));
    try {
      this.#text = readText(workspace, file).toString();
    } catch (error) {
      const isMissing = errorCode(error) === "ENOENT";
      const remedy = isMissing && action !== "write" ? "; --write-baseline makes one" : "";
      if (!isMissing || action !== "write" || !typeOf(workspace, this.#folder))
        throw new UserError(
          `cannot ${action === "write" ? "write" : "read"} the baseline ${file}: ${causeOf(error)}${remedy}`,
        );
    }
    this.#entries = parseBaseline(file, this.#text ?? "", action !== "read");
  }

  apply(results: Results, scope: BaselineScope): void {
    const { action } = this;
    const files = new Set(this.#entries.flatMap(({ file }) => file ?? []));
    const gone = new Set([...files].filter((file) => !typeOf(this.workspace, this.#pathOf(file))));
    const own = results.findings.filter(scope.isOwn);
    const identities = own.map((finding) => this.#identityOf(finding, scope));
    const reported = new Set(identities.map(({ file }) => file));
    const isReached = (file: string): boolean =>
      gone.has(file) || reported.has(file) || scope.hasFile(this.#pathOf(file)) || scope.hasPlaceOf(this.#pathOf(file));
    // A finding may rest on another file, such as a Service or an overlay, and then only seems to be mended.
    const isWhole = scope.hasContext || scope.hasPlaceOf(this.#folder) || [...files].every(isReached);
    const isChecked = ({ file, rule }: BaselineEntry): boolean =>
      file !== undefined && scope.hasRun(rule, this.#pathOf(file)) && scope.hasFile(this.#pathOf(file));
    const isJudged = (entry: BaselineEntry): boolean => {
      if (entry.file === undefined) return results.rules.has(entry.rule) && scope.hasObject(entry.object);
      return gone.has(entry.file) ? scope.hasPlaceOf(this.#pathOf(entry.file)) : isWhole && isChecked(entry);
    };
    const residents = new Residents(this.workspace, this.newReader);
    const hasLeft = ({ file = "", object }: BaselineEntry): boolean =>
      gone.has(file) || residents.lacks(this.#pathOf(file), object);
    const { matches, allowances } = match(identities, this.#entries, hasLeft);
    const spare = allowances.filter(({ left }) => left > 0);
    const stale = spare.filter(({ entry }) => isJudged(entry));
    const entryOf = new Map(own.map((finding, index) => [finding, matches[index]]));
    results.hide((finding) => {
      const entry = entryOf.get(finding);
      return entry || (action === "write" && entryOf.has(finding))
        ? { by: "baseline", reason: entry?.reason }
        : undefined;
    });
    if (action === "read") {
      results.notices = results.notices.concat(stale.map((allowance) => this.#noticeOf(allowance)));
      return;
    }

    const knowsAll = scope.hasEveryRule && scope.hasPlaceOf(this.#folder);
    const borrowed = new Set<ReadEntry>();
    const current = identities.flatMap((identity, index): BaselineEntry[] => {
      const entry = matches[index];
      // A cluster's object may be known by its manifest's entry, which then stays as it is.
      if (entry && entry.file !== undefined && identity.file === undefined) borrowed.add(entry);
      // A run over some of the renderings or rules, or with a module that gives no values, knows less than the entry.
      else if (entry?.value !== undefined && !(knowsAll && isChecked(entry) && identity.value !== undefined))
        return [{ ...identity, detail: entry.detail, value: entry.value, count: 1, reason: entry.reason }];
      else if (entry || action === "write") return [{ ...identity, count: 1, reason: entry?.reason }];
      return [];
    });
    const unjudged = allowances.flatMap(({ entry, left }) => {
      if (borrowed.has(entry)) return [entry];
      return left > 0 && !isJudged(entry) ? [{ ...entry, count: left }] : [];
    });
    results.baselines.push(this.#revised([...current, ...unjudged], matches.filter((entry) => !entry).length, stale));
    if (!isWhole && spare.some(({ entry }) => isChecked(entry)))
      results.notes.push(
        "entries that seem stale were kept; only a run over all the baseline's files, or --within, can tell",
      );
  }

  #pathOf(file: string): string {
    return resolve(this.#folder, file);
  }

  #identityOf(finding: Finding, scope: BaselineScope): Identity {
    const file = relative(this.#folder, finding.file).replaceAll(sep, "/");
    return storedIdentityOf(finding, scope.isInFile(finding) ? file : undefined);
  }

  #noticeOf({ entry, left }: Allowance): Notice {
    const { rule, object, file, count, line } = entry;
    const name = `${object.kind} ${[object.namespace, object.name].filter(Boolean).join("/")}`.trimEnd();
    const state = left < count ? `is found ${counted(count - left, "time")}, not ${count},` : "is no longer found";
    const message = `${rule} ${state} in ${name}${file === undefined ? "" : ` of ${file}`}`;
    return { kind: "stale-baseline-entry", file: this.file, line, column: 1, message };
  }

  #revised(entries: BaselineEntry[], unknown: number, stale: Allowance[]): Results["baselines"][number] {
    const { file, action } = this;
    const text = printBaseline(entries);
    const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);
    const added = action === "write" ? `${unknown} added, ` : "";
    const total = counted(sum(entries.map(({ count }) => count)), "finding");
    const summary = `the baseline ${file} holds ${total}: ${added}${sum(stale.map(({ left }) => left))} dropped`;
    return { file, text: text === this.#text ? undefined : text, summary };
  }
}
