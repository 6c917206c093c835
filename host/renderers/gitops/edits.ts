/** Tells which branches an edit reaches, for a planner that goes on from its last run. */

import type { RenderScope } from "../../render/scope.ts";
import { isWithin } from "../../util/paths.ts";
import type { Deployment, Entry } from "./branch.ts";

export class Edits {
  /** One chart may depend on another, so an edit in any reaches all that the user asked about. */
  readonly #isInChart: boolean;

  constructor(
    private readonly files: string[],
    charts: string[],
  ) {
    this.#isInChart = this.#liesIn(charts);
  }

  reachEntry({ seed }: Entry): boolean {
    if ("file" in seed) return this.files.includes(seed.file);
    const { asWritten, isContext } = seed.job;
    if (!asWritten) return true;
    const { folder, reads, valuesFiles } = asWritten;
    if (!valuesFiles) return this.#isAmong(reads);
    return this.#isAmong(valuesFiles) || (this.#isInChart && (!isContext || this.#liesIn([folder])));
  }

  /** One that has stopped at a fault does not say which files it had read by then. */
  reachDeployment({ outcome }: Deployment): boolean {
    if (!outcome) return true;
    const { reads, charts = [], unrendered, isAsked } = outcome;
    return (
      this.#isAmong(reads) ||
      (!outcome.output && unrendered.some(({ isFault }) => isFault)) ||
      (this.#isInChart && charts.length > 0 && isAsked === true)
    );
  }

  #isAmong(paths: string[]): boolean {
    return this.files.some((file) => paths.includes(file));
  }

  #liesIn(folders: string[]): boolean {
    return this.files.some((file) => folders.some((folder) => isWithin(folder, file)));
  }
}

/** Words what the deployers do with the workspace's files. Which files are judged as they are written follows from it. */
export function footprintOf(deployments: Deployment[], orphans: Set<string>, { found }: RenderScope): string {
  const lists = [
    deployments.flatMap(({ outcome }) => outcome?.reads ?? []),
    deployments.flatMap(({ outcome }) => outcome?.passedOver ?? []),
    orphans,
  ];
  return JSON.stringify(lists.map((files) => [...new Set(files)].filter((file) => found.has(file)).sort()));
}
