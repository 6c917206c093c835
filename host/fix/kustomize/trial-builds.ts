/** Holds the drafts to every kustomization that uses their files. */

import { relative } from "node:path";
import { emptyConfig } from "../../config/config.ts";
import { childOf } from "../../document/node.ts";
import type { InputSet } from "../../model/input.ts";
import type { RenderContext } from "../../render/plan.ts";
import { Graph } from "../../renderers/kustomize/graph.ts";
import { helmFlagsFor } from "../../renderers/kustomize/helm-flags.ts";
import { type Kustomization, kustomizationIn } from "../../renderers/kustomize/kustomization.ts";
import { runKustomize } from "../../renderers/kustomize/run.ts";
import { realPath } from "../../system/disk.ts";
import { groupedBy } from "../../util/lists.ts";
import { getOrSet } from "../../util/once.ts";
import { valueAt } from "../../util/values.ts";
import { type Draft, withDrafts } from "../drafts/draft.ts";
import { changeBetween, fieldsChanged } from "./changes.ts";
import { FileUsers } from "./file-users.ts";

/** A kustomization with no other fields passes its resources on as they are. */
const INERT_FIELDS = ["apiVersion", "kind", "metadata", "resources", "bases"];
const NEEDS = { remote: "needs --allow-remote", plugin: "needs --allow-plugins", absent: "is broken" };

function nameOf(object: unknown): string {
  return JSON.stringify(["kind", "metadata.namespace", "metadata.name"].map((path) => valueAt(object, path)));
}

function isInert({ root, obstacles }: Kustomization): boolean {
  return obstacles.length === 0 && Object.keys(root?.value ?? {}).every((field) => INERT_FIELDS.includes(field));
}

export class TrialBuilds {
  readonly #context: RenderContext;
  readonly #graph: Graph;
  readonly #users: FileUsers;
  /** The key is the real folder of one of the run's renderings. */
  readonly #rendered = new Map<string, InputSet>();
  /** The other kustomizations build these sets before any fix. A string says why one does not build. */
  readonly #others = new Map<Kustomization, InputSet | string>();
  /** Each kustomization last passed with these texts of the drafts. */
  readonly #passed = new Map<Kustomization, Buffer[]>();

  constructor(sets: InputSet[], context: RenderContext) {
    for (const [by, set] of groupedBy(sets.flat(), ({ rendered }) => rendered?.by)) {
      if (by?.tool === "kustomize") this.#rendered.set(realPath(by.path), set);
    }
    // A trial fetches nothing and runs no plugin, whatever the run may do.
    this.#context = { ...context, options: { ...context.options, allowsRemote: false, allowsPlugins: false } };
    this.#graph = new Graph(this.#context);
    this.#users = new FileUsers(this.#graph, this.#context.sources);
  }

  /** Builds again what the drafts go into, and gives up those that change more or other things than they were made to. */
  async follow(drafts: Draft[]): Promise<void> {
    await this.#users.searchAround(drafts.map(({ file }) => file));
    for (const folder of this.#rendered.keys())
      this.#users.add(await this.#graph.load(kustomizationIn(this.#context.workspace, folder) ?? folder));
    // One whose drafts have all been reverted has to forget them.
    const used = new Map([...this.#passed.keys()].map((root) => [root, [] as Draft[]]));
    for (const draft of drafts) {
      const path = realPath(draft.file);
      const obstacle = await this.#obstacleTo(draft, path);
      if (obstacle) draft.giveUp(obstacle);
      for (const root of this.#users.kustomizationsOf(path)) {
        if (!root.isComponent) getOrSet(used, root, () => []).push(draft);
      }
    }
    for (let isSettled = false; !isSettled; ) {
      isSettled = true;
      for (const [root, own] of used) {
        const changed = own.filter(({ isChanged }) => isChanged);
        const refused = await this.#try(root, changed);
        for (const [draft, cause] of refused) draft.giveUp(`${relative(".", root.file)} ${cause}`);
        isSettled &&= refused.length === 0;
      }
    }
  }

  /** Finds the obstacles that are known without a build. */
  async #obstacleTo(draft: Draft, path: string): Promise<string | undefined> {
    const reader = this.#users.kustomizationsOf(path).find(({ parts }) => parts.has(path));
    if (reader) return `${relative(".", reader.file)} reads the file as a patch, as settings or for a generator`;
    const overlays = this.#users.inlineOverlaysOf(path);
    if (overlays.length === 0) return undefined;
    const fields = (await this.#edits(draft)).flatMap(([before, after]) => fieldsChanged(before, after));
    const overlay = overlays.find(({ touches }) => touches(fields));
    return overlay && `${relative(".", overlay.file)} may patch what the file's fixes would change; edit both`;
  }

  /** Gives the drafts to give up, each with the end of a sentence about the kustomization. */
  async #try(root: Kustomization, drafts: Draft[]): Promise<[Draft, string][]> {
    const rendered = this.#rendered.get(root.folder);
    const texts = drafts.map(({ bytes }) => bytes);
    const earlier = this.#passed.get(root) ?? [];
    if (earlier.length === texts.length && earlier.every((text, index) => text === texts[index])) return [];
    this.#passed.delete(root);
    if (drafts.length === 0 || (!rendered && root.closure().every(isInert))) return [];

    const unknown = (cause: string): [Draft, string][] => drafts.map((draft) => [draft, `uses the file, and ${cause}`]);
    const [obstacle] = root.closure().flatMap(({ obstacles }) => obstacles);
    if (obstacle) return unknown(`cannot be built with the fixes, as it ${NEEDS[obstacle.kind]}`);
    const set = rendered ?? this.#others.get(root) ?? (await this.#build(root));
    if (typeof set === "string") return unknown(set);
    const workspace = withDrafts(this.#context.workspace, drafts);
    const config = rendered ? await this.#context.configs.inFolder(root.folder) : emptyConfig();
    const helmFlags = helmFlagsFor(root, config, this.#context);
    const trial = await runKustomize(root, { ...this.#context, workspace }, { helmFlags });
    if (trial.status !== "done") return unknown("could not be built from a copy with the fixes");
    const altered = await this.#compare(set, trial.output, drafts, rendered !== undefined);
    if (altered.length > 0)
      return altered.map((draft) => [draft, "rests on what the file's fixes would change; edit both"]);
    this.#passed.set(root, texts);
    return [];
  }

  async #build(root: Kustomization): Promise<InputSet | string> {
    if (!this.#context.options.renders) return "--no-render keeps it from being built with the fixes";
    const { renderKustomization } = await import("../../renderers/kustomize/render.ts");
    const build = { root, config: emptyConfig(), isAsked: () => true };
    const { set, unrendered = [] } = await renderKustomization(build, this.#context);
    const built = unrendered.length > 0 ? "could not be built; check its folder to see why" : set;
    this.#others.set(root, built);
    return built;
  }

  /** A kustomization that the run does not report on may drop an edit, as when it deletes the object. */
  async #compare(set: InputSet, output: Buffer, drafts: Draft[], needsEveryEdit: boolean): Promise<Draft[]> {
    const { documents } = await this.#context.sources.parse(output);
    const built = new Map(documents.map((document) => [nameOf(document.value), document]));
    const arrived = new Map(drafts.map(({ file }) => [realPath(file), new Set<string>()]));
    let hasStrayed = documents.length !== set.length;
    for (const input of set) {
      const [before] = await this.#valuesIn(input.read());
      const after = built.get(nameOf(before));
      const change = changeBetween(before, after?.value);
      if (change === "") continue;
      const changes = arrived.get(realPath(input.file))?.add(change);
      hasStrayed ||= !changes;
    }
    const altered: Draft[] = [];
    for (const draft of drafts) {
      const made = (await this.#edits(draft)).map(([before, after]) => changeBetween(before, after));
      const expected = new Set(made.filter((change) => change !== ""));
      const seen = arrived.get(realPath(draft.file)) as Set<string>;
      const hasLost = needsEveryEdit && seen.size !== expected.size;
      if (hasStrayed || hasLost || [...seen].some((change) => !expected.has(change))) altered.push(draft);
    }
    return altered;
  }

  /** Gives each object of the file before and after its fixes. */
  async #edits(draft: Draft): Promise<[unknown, unknown][]> {
    const after = await this.#valuesIn(draft.bytes);
    return (await this.#valuesIn(draft.original)).map((before, index) => [before, after[index]]);
  }

  /** A List counts as its items. */
  async #valuesIn(bytes: Buffer): Promise<unknown[]> {
    const { documents } = await this.#context.sources.parse(bytes);
    return documents.flatMap(({ value }) => {
      const items = childOf(value, "items");
      return Array.isArray(items) && String(childOf(value, "kind")).endsWith("List") ? items : [value];
    });
  }
}
