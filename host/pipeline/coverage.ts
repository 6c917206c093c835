import { resolve } from "node:path";
import { lacksManifests } from "../document/parse-problems.ts";
import type { InputError, Results } from "../model/results.ts";
import { once } from "../util/once.ts";
import { isWithin } from "../util/paths.ts";
import type { Collected } from "./collect.ts";
import type { Target } from "./options.ts";
import { hasDeployers, mayDeployFiles, unrelatedFiles } from "./suppliers.ts";

/** Knows the files of which a run has seen every finding, so that an ignore or a baseline's entry can be called needless. */
export class Coverage {
  #files: Set<string> | undefined;
  readonly #hasDeployers = once(() => hasDeployers(this.collected));
  readonly #unrelated = once(() => unrelatedFiles(this.collected.sets, this.results.unrendered, this.results.skipped));

  constructor(
    private readonly target: Target,
    private readonly collected: Pick<Collected, "found" | "sets" | "errors" | "unseen">,
    private readonly results: Pick<Results, "errors" | "skipped" | "unrendered">,
    private readonly renders: boolean,
  ) {}

  has(file: string): boolean {
    this.#files ??= this.#checkedFiles();
    return this.#files.has(resolve(file));
  }

  /** Says whether something that was not rendered, accepted or not, may have findings in this file. */
  mayLackFindings(file: string): boolean {
    if (!this.renders) return this.#hasDeployers();
    return this.results.unrendered.length > 0 && !this.#unrelated().has(resolve(file));
  }

  /** Gives the files that were found and may lack findings in that way. */
  get filesLackingFindings(): string[] {
    const files = [...this.collected.found, ...this.results.unrendered.map(({ file }) => file)];
    return files.filter((file) => this.mayLackFindings(file));
  }

  /** Says whether the run met every deployment that the files of this folder call for. */
  hasDeploymentsIn(folder: string): boolean {
    const isWhole = "paths" in this.target && this.target.within === undefined && this.reaches(folder);
    return isWhole && this.renders && !this.hasErrors && !this.results.unrendered.some(mayDeployFiles);
  }

  /** Something unrendered may make any object, so a finding that rests on other objects may not have arisen. */
  get hasUnseen(): boolean {
    return this.collected.unseen.length > 0;
  }

  /** Says whether the run was given this path, or a folder above it. */
  reaches(path: string): boolean {
    return "paths" in this.target && this.target.paths.some((given) => isWithin(resolve(given), resolve(path)));
  }

  /** This is true if the user named only single files, so a finding that rests on other files may not have arisen. */
  get lacksNeighbours(): boolean {
    if (!("paths" in this.target) || this.target.within !== undefined) return false;
    const named = new Set(this.target.paths);
    return this.collected.found.every((file) => named.has(file));
  }

  get hasErrors(): boolean {
    return this.#readingErrors.length > 0;
  }

  /** These files were not read, or not to the end. */
  get unchecked(): Set<string> {
    return new Set([...this.#readingErrors, ...this.results.skipped].map(({ file }) => file));
  }

  get #readingErrors(): InputError[] {
    return this.results.errors.filter(({ unrendered }) => !unrendered);
  }

  #checkedFiles(): Set<string> {
    const { found, sets, errors } = this.collected;
    // A rendering that failed may have shown findings in any source.
    const plain = (): string[] =>
      sets.flat().flatMap(({ file, rendered, isContext }) => (rendered || isContext ? [] : [file]));
    const files = new Set((errors.length > 0 ? plain() : found).map((file) => resolve(file)));
    const skipped = this.results.skipped.filter((entry) => entry.line === undefined && !lacksManifests(entry));
    for (const { file } of [...this.#readingErrors, ...skipped]) files.delete(resolve(file));
    return files;
  }
}
