/** Fixes and checks in turn, in memory, until nothing more can be fixed. */

import type { Input, InputSet } from "../../input/inputs.ts";
import { groupedBy } from "../../lists.ts";
import type { Checker } from "../../runtime/checker.ts";
import type { Finding, Results } from "../results.ts";
import type { Draft, Fixable } from "./draft.ts";
import { Builds } from "./kustomize/builds.ts";
import { Resources } from "./kustomize/resources.ts";

const IN_CHART = "it is in Helm's output; edit the template or the values";

export interface FixerOptions {
  sets: InputSet[];
  /** Those that the run was given. No file outside them is edited. */
  paths: string[];
  check(sets: InputSet[]): Promise<Results>;
  reader: Checker;
  allowsUnsafe: boolean;
  /** Whether Kustomize may be started. */
  renders: boolean;
  draftOf(input: Input): Draft;
}

export class Fixer {
  readonly #inputs = new Map<string, Input>();
  readonly #drafts = new Map<string, Draft>();
  readonly #resources: Resources;
  #builds: Builds | undefined;

  constructor(private readonly options: FixerOptions) {
    for (const input of options.sets.flat()) {
      if (!input.rendered) this.#inputs.set(input.file, input);
    }
    this.#resources = new Resources(options.sets, options.paths);
  }

  get changed(): Draft[] {
    return [...this.#drafts.values()].filter(({ isChanged }) => isChanged);
  }

  /** Those that kustomizations use. Findings in them keep the places that they had before any fix. */
  get changedResources(): Draft[] {
    return this.changed.filter(({ file }) => this.#resources.inputs.has(file));
  }

  /** What is found in the drafts as they are now. */
  check(sets = this.options.sets): Promise<Results> {
    const edited = (input: Input): Input => {
      const bytes = input.rendered ? this.#builds?.textOf(input) : this.#drafts.get(input.file)?.bytes;
      return bytes ? { ...input, read: () => bytes } : input;
    };
    return this.options.check(sets.map((set) => set.map(edited)));
  }

  /** Gives what is left, where each fix that was allowed has its obstacle. */
  async settle(first: Results): Promise<Results> {
    const { sets, reader, renders } = this.options;
    let results = first;
    while (await this.#revise(results.findings)) {
      this.#builds ??= new Builds(sets, reader.module, renders);
      await this.#builds.follow(this.changed.filter(({ piped }) => !piped));
      results = await this.check();
    }
    return results;
  }

  async #revise(findings: Finding[]): Promise<boolean> {
    const allowed = findings.filter(({ fix }) => fix && (fix.safe || this.options.allowsUnsafe));
    const from = (tool: string): Finding[] => allowed.filter(({ renderings }) => renderings?.[0]?.tool === tool);
    for (const { fix } of from("helm")) if (fix) fix.obstacle = IN_CHART;
    const twins = await this.#resources.twinsOf(from("kustomize"), (set) => this.check([set]));

    const fixable = new Set([...allowed.filter(({ written }) => written), ...twins.values()] as Fixable[]);
    const byFile = groupedBy(fixable, ({ file }) => file);
    let hasChanged = false;
    for (const [file, own] of byFile) {
      const input = this.#inputs.get(file) ?? (this.#resources.inputs.get(file) as Input);
      const draft = this.#drafts.get(file) ?? this.options.draftOf(input);
      this.#drafts.set(file, draft);
      hasChanged = draft.revise(own, this.options.reader) || hasChanged;
    }
    for (const [{ fix }, twin] of twins) if (fix) fix.obstacle = twin.fix?.obstacle;
    return hasChanged;
  }
}
