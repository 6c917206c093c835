import { relative, resolve } from "node:path";
import type { Gathered } from "../input/gather.ts";
import type { Results } from "./results.ts";
import { lacksManifests } from "./troubles.ts";

/** The files of which a run has seen every finding, so that an ignore or a baseline's entry can be called needless. */
export class Coverage {
  #files: Set<string> | undefined;

  constructor(
    private readonly paths: string[],
    private readonly gathered: Pick<Gathered, "found" | "sets" | "errors">,
    private readonly results: Pick<Results, "errors" | "skipped">,
  ) {}

  has(file: string): boolean {
    this.#files ??= this.#checkedFiles();
    return this.#files.has(resolve(file));
  }

  /** Whether the run was given this path, or a folder above it. */
  reaches(path: string): boolean {
    return this.paths.some((given) => /^(?:\.\.[\\/]?)*$/.test(relative(path, given)));
  }

  #checkedFiles(): Set<string> {
    const { found, sets, errors } = this.gathered;
    // A rendering that failed may have shown findings in any source.
    const plain = (): string[] => sets.flat().flatMap(({ file, rendered }) => (rendered ? [] : [file]));
    const files = new Set((errors.length > 0 ? plain() : found).map((file) => resolve(file)));
    const skipped = this.results.skipped.filter((entry) => entry.line === undefined && !lacksManifests(entry));
    for (const { file } of [...this.results.errors, ...skipped]) files.delete(resolve(file));
    return files;
  }
}
