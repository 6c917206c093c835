/** The kustomizations of a run, kept in step with the drafts of their resources. */
import type { GatherOptions } from "../../../input/gather.ts";
import type { Input, InputSet } from "../../../input/inputs.ts";
import { Graph, kustomizationIn } from "../../../input/render/kustomize/graph.ts";
import { realPath, Scope } from "../../../input/render/scope.ts";
import { Sources } from "../../../input/render/sources.ts";
import { childOf } from "../../../input/render/spot.ts";
import type { PolicyModule } from "../../../runtime/module.ts";
import type { Rendering } from "../../results.ts";
import type { Draft } from "../draft.ts";
import { changeBetween } from "./changes.ts";
import { buildOnTrial } from "./trial.ts";

const UNBUILDABLE = "a kustomization that uses the file could not be built from a copy with the fixes";
const ALTERED = "an overlay rests on what the file's fixes would change; edit both";

function nameOf(object: unknown): string {
  const metadata = childOf(object, "metadata");
  return JSON.stringify([childOf(object, "kind"), childOf(metadata, "namespace"), childOf(metadata, "name")]);
}

export class Builds {
  readonly #sets = new Map<Rendering, InputSet>();
  readonly #options: GatherOptions;
  readonly #sources: Sources;
  readonly #graph: Graph;
  /** For each rendering, the drafts that it was last built from, and what that gave. */
  readonly #trials = new Map<Rendering, { texts: Buffer[]; objects: Map<Input, Buffer> }>();

  constructor(sets: InputSet[], module: PolicyModule) {
    for (const set of sets) {
      const by = set[0]?.rendered?.by;
      // The first set holds the plain files, even where they pose as rendered.
      if (by?.tool === "kustomize" && set !== sets[0]) this.#sets.set(by, set);
    }
    // A trial fetches nothing and runs no plugin, whatever the run may do.
    this.#options = {
      renders: true,
      allowsRemote: false,
      allowsPlugins: false,
      charts: new Map(),
      excludes: [],
      module,
    };
    const scope = new Scope([], []);
    this.#sources = new Sources(module, scope);
    this.#graph = new Graph({ options: this.#options, scope, sources: this.#sources });
  }

  /** A rendered object, as the drafts make it. */
  textOf(input: Input): Buffer | undefined {
    return input.rendered && this.#trials.get(input.rendered.by)?.objects.get(input);
  }

  /** Builds again what the drafts go into, and gives up those whose changes do not arrive exactly as they were made. */
  async follow(drafts: Draft[]): Promise<void> {
    const paths = new Map(drafts.map((draft) => [draft, realPath(draft.file)]));
    for (let isSettled = false; !isSettled; ) {
      isSettled = true;
      for (const [by, set] of this.#sets) isSettled = (await this.#try(by, set, paths)) && isSettled;
    }
  }

  /** False if it gave up a draft. */
  async #try(by: Rendering, set: InputSet, paths: Map<Draft, string>): Promise<boolean> {
    const root = await this.#graph.load(kustomizationIn(by.path) ?? by.path);
    const inputs = new Set(root.inputs());
    const used = [...paths].filter(([draft, path]) => draft.isChanged && inputs.has(path));
    const drafts = used.map(([draft]) => draft);
    const texts = drafts.map(({ bytes }) => bytes);
    const earlier = this.#trials.get(by)?.texts ?? [];
    if (earlier.length === texts.length && earlier.every((text, index) => text === texts[index])) return true;
    this.#trials.delete(by);
    if (drafts.length === 0) return true;

    const edited = new Map(used.map(([draft, path]) => [path, draft.encoded]));
    const isSelfContained = root.closure().every(({ obstacles }) => obstacles.length === 0);
    const output = isSelfContained ? await buildOnTrial(root, edited, this.#options) : undefined;
    const { objects, altered } = output
      ? await this.#compare(set, output, drafts)
      : { objects: undefined, altered: drafts };
    for (const draft of altered) draft.giveUp(output ? ALTERED : UNBUILDABLE);
    if (objects && altered.length === 0) this.#trials.set(by, { texts, objects });
    return altered.length === 0;
  }

  async #compare(
    set: InputSet,
    output: Buffer,
    drafts: Draft[],
  ): Promise<{ objects: Map<Input, Buffer>; altered: Draft[] }> {
    const { documents } = await this.#sources.parse(output);
    const built = new Map(documents.map((document) => [nameOf(document.value), document]));
    const objects = new Map<Input, Buffer>();
    const arrived = new Map(drafts.map(({ file }) => [file, new Set<string>()]));
    let hasStrayed = documents.length !== set.length;
    for (const input of set) {
      const [before] = await this.#valuesIn(input.read());
      const after = built.get(nameOf(before));
      const change = changeBetween(before, after?.value);
      if (change === "") continue;
      if (after) objects.set(input, output.subarray(after.span.start, after.span.end));
      arrived.get(input.file)?.add(change);
      hasStrayed ||= !arrived.has(input.file);
    }
    const altered: Draft[] = [];
    for (const draft of drafts) {
      const after = await this.#valuesIn(draft.bytes);
      const made = (await this.#valuesIn(draft.original)).map((before, index) => changeBetween(before, after[index]));
      const expected = new Set(made.filter((change) => change !== ""));
      const seen = arrived.get(draft.file) as Set<string>;
      if (hasStrayed || seen.size !== expected.size || [...seen].some((change) => !expected.has(change)))
        altered.push(draft);
    }
    return { objects, altered };
  }

  /** A List counts as its items. */
  async #valuesIn(bytes: Buffer): Promise<unknown[]> {
    const { documents } = await this.#sources.parse(bytes);
    return documents.flatMap(({ value }) => {
      const items = childOf(value, "items");
      return Array.isArray(items) && String(childOf(value, "kind")).endsWith("List") ? items : [value];
    });
  }
}
