/** Fixes and checks in turn, in memory, until nothing more can be fixed. */
import type { Input, InputSet } from "../check/inputs.ts";
import type { Finding, Rendering, Results } from "../check/results.ts";
import type { Checker } from "../runtime/checker.ts";
import type { Draft, Fixable } from "./draft.ts";

const RENDERED: Record<Rendering["tool"], string> = {
  helm: "it is in Helm's output; edit the template or the values",
  kustomize: "it is in Kustomize's output; add --no-render to fix the manifests as they are written",
};

export interface FixerOptions {
  sets: InputSet[];
  check(sets: InputSet[]): Promise<Results>;
  reader: Checker;
  allowsUnsafe: boolean;
  draftOf(input: Input): Draft;
}

export class Fixer {
  readonly #inputs = new Map<string, Input>();
  readonly #drafts = new Map<string, Draft>();

  constructor(private readonly options: FixerOptions) {
    for (const input of options.sets.flat()) {
      if (!input.rendered) this.#inputs.set(input.file, input);
    }
  }

  get changed(): Draft[] {
    return [...this.#drafts.values()].filter(({ isChanged }) => isChanged);
  }

  /** What is found in the drafts as they are now. */
  check(): Promise<Results> {
    const edited = (input: Input): Input => {
      const bytes = input.rendered ? undefined : this.#drafts.get(input.file)?.bytes;
      return bytes ? { ...input, read: () => bytes } : input;
    };
    return this.options.check(this.options.sets.map((set) => set.map(edited)));
  }

  /** Gives what is left, where each fix that was allowed has its obstacle. */
  async settle(first: Results): Promise<Results> {
    let results = first;
    while (this.#revise(results.findings)) results = await this.check();
    return results;
  }

  #revise(findings: Finding[]): boolean {
    const byFile = new Map<string, Fixable[]>();
    for (const finding of findings) {
      const { fix, written, renderings, file } = finding;
      if (!fix || !(fix.safe || this.options.allowsUnsafe)) continue;
      if (renderings?.[0]) fix.obstacle = RENDERED[renderings[0].tool];
      if (!written) continue;
      if (!byFile.has(file)) byFile.set(file, []);
      byFile.get(file)?.push(finding as Fixable);
    }
    let hasChanged = false;
    for (const [file, own] of byFile) {
      const draft = this.#drafts.get(file) ?? this.options.draftOf(this.#inputs.get(file) as Input);
      this.#drafts.set(file, draft);
      hasChanged = draft.revise(own, this.options.reader) || hasChanged;
    }
    return hasChanged;
  }
}
