import { resolve } from "node:path";
import { lacksManifests } from "../document/parse-problems.ts";
import type { Results } from "../model/results.ts";
import { isWithin } from "../util/paths.ts";
import type { Collected } from "./collect.ts";
import type { Target } from "./options.ts";

/** Knows the files of which a run has seen every finding, so that an ignore or a baseline's entry can be called needless. */
export class Coverage {
  #files: Set<string> | undefined;

  constructor(
    private readonly target: Target,
    private readonly collected: Pick<Collected, "found" | "sets" | "errors">,
    private readonly results: Pick<Results, "errors" | "skipped">,
  ) {}

  has(file: string): boolean {
    this.#files ??= this.#checkedFiles();
    return this.#files.has(resolve(file));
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
    return this.results.errors.length > 0;
  }

  /** These files were not read, or not to the end. */
  get unchecked(): Set<string> {
    return new Set([...this.results.errors, ...this.results.skipped].map(({ file }) => file));
  }

  #checkedFiles(): Set<string> {
    const { found, sets, errors } = this.collected;
    // A rendering that failed may have shown findings in any source.
    const plain = (): string[] =>
      sets.flat().flatMap(({ file, rendered, isContext }) => (rendered || isContext ? [] : [file]));
    const files = new Set((errors.length > 0 ? plain() : found).map((file) => resolve(file)));
    const skipped = this.results.skipped.filter((entry) => entry.line === undefined && !lacksManifests(entry));
    for (const { file } of [...this.results.errors, ...skipped]) files.delete(resolve(file));
    return files;
  }
}
