/** Chooses where to start following deployers: at the files and renderings that no other deployer seems to bring. */

import { dirname, isAbsolute, join, resolve } from "node:path";
import type { SourceNode } from "../../document/node.ts";
import { objectsIn } from "../../render/field-path.ts";
import { holdsDeployers } from "../../render/markers.ts";
import { nameOf } from "../../render/objects.ts";
import type { Job, RenderContext, RenderPlan } from "../../render/plan.ts";
import { qualifiedKind } from "../../util/api-version.ts";
import { groupedBy } from "../../util/lists.ts";
import { isWithin, pathsUpFrom } from "../../util/paths.ts";
import { Entry } from "./branch.ts";
import { Checkouts, type WrittenPath } from "./checkout.ts";
import type { Controller } from "./controller.ts";
import { chartFileOf } from "./release.ts";

/** A seed is a plain file, or a chart or a kustomization as it is written. */
interface Seed {
  entry: Entry;
  /** These are the deployers that its files spell out. */
  deployers: { controller: Controller; paths: string[] }[];
  isChart: boolean;
  mayMakeDeployers?: boolean;
}

/** A variable or a wildcard may stand for any folder. */
function fixedPartOf(path: string): string {
  return path.replace(/[^/]*(?:\$\{|\{\{|\*).*/s, "");
}

/** This is what one file spells out. */
interface Mentions {
  deployers: Seed["deployers"];
  written: WrittenPath[];
}

async function mentionsIn(file: string, controllers: Controller[], context: RenderContext): Promise<Mentions> {
  const { sources, workspace } = context;
  const objects = holdsDeployers(workspace, file) ? (await sources.read(file)).documents.flatMap(objectsIn) : [];
  const written: WrittenPath[] = [];
  const deployers = objects.flatMap((object: SourceNode) => {
    const controller = controllers.find(({ kind }) => kind === qualifiedKind(nameOf(object.value)));
    const paths = (controller?.pathsOf?.(object) ?? []).map(fixedPartOf);
    const named = controllers.flatMap((each) => each.pathsNamedBy?.(object) ?? []).map(fixedPartOf);
    written.push(...[...paths, ...named].map((path) => ({ file: resolve(file), path })));
    return controller ? [{ controller, paths }] : [];
  });
  return { deployers, written };
}

/** A release has no say in where to start, so it may come and go while it is typed. */
function bearingOf({ deployers, written }: Mentions): string {
  return JSON.stringify([deployers.filter(({ controller }) => !controller.isLate).map(({ paths }) => paths), written]);
}

export class Seeds {
  /** Without this, nothing will ask about the objects of plain files. */
  readonly holdsDeployers: boolean;

  private constructor(
    private waiting: Seed[],
    readonly checkouts: Checkouts,
    private readonly mentions: Map<string, Mentions>,
    private readonly marked: Set<string>,
    private readonly plan: RenderPlan,
    private readonly context: RenderContext,
  ) {
    this.holdsDeployers = waiting.some(({ deployers, mayMakeDeployers }) => deployers.length > 0 || mayMakeDeployers);
  }

  static async of(jobs: Job[], controllers: Controller[], plan: RenderPlan, context: RenderContext): Promise<Seeds> {
    const { scope, configs, workspace } = context;
    const mentions = new Map<string, Mentions>();
    const written: WrittenPath[] = [];
    const deployersIn = async (file: string): Promise<Seed["deployers"]> => {
      const own = await mentionsIn(file, controllers, context);
      mentions.set(file, own);
      written.push(...own.written);
      return own.deployers;
    };
    const seeds: Seed[] = [];
    const marked = [...scope.found.keys()].filter((file) => holdsDeployers(workspace, file));
    const markedFolders = new Set(marked.flatMap(pathsUpFrom));
    for (const job of jobs) {
      const { folder = job.config.folder, reads = [] } = job.asWritten ?? {};
      const deployers = (await Promise.all([...new Set(reads)].map(deployersIn))).flat();
      const isChart = reads.length === 0;
      // A chart outside the input says how that is deployed only with the values that the settings give it.
      const isGuess = isChart && (context.options.values !== undefined || !job.asWritten?.valuesFiles?.length);
      if (isGuess && scope.found.get(chartFileOf(folder))?.isNearby) continue;
      seeds.push({
        entry: new Entry(folder, job.config, { job }),
        deployers,
        isChart,
        mayMakeDeployers: isChart && markedFolders.has(folder),
      });
    }
    for (const [file, { path }] of scope.found) {
      if (plan.withheld.has(file)) continue;
      const folder = isAbsolute(file) ? dirname(file) : workspace.realPath(".");
      const entry = new Entry(folder, await configs.inFolder(dirname(path)), { file });
      seeds.push({ entry, deployers: await deployersIn(file), isChart: false });
    }
    return new Seeds(seeds, new Checkouts(context, written), mentions, new Set(marked), plan, context);
  }

  /** Says whether the same seeds would be chosen, now that the file has other contents. */
  async holdAfterEditOf(file: string, controllers: Controller[]): Promise<boolean> {
    const before = this.mentions.get(file);
    if (!before) return this.marked.has(file) === holdsDeployers(this.context.workspace, file);
    const now = await mentionsIn(file, controllers, this.context);
    return bearingOf(now) === bearingOf(before) && (this.holdsDeployers || now.deployers.length === 0);
  }

  /** Gives the outermost of those whose deployers may bring further ones. */
  takeOutermost(isDeployed: (file: string) => boolean): Entry[] {
    const isEarly = ({ entry, deployers }: Seed): boolean =>
      deployers.some(({ controller }) => !controller.isLate) && !entry.isReplacedBy(isDeployed);
    const candidates = this.waiting.filter(isEarly);
    const folders = new Map(candidates.map((seed) => [seed, this.#foldersOf(seed)]));
    const claims = [...folders].flatMap(([seed, own]) => own.map((folder) => ({ seed, folder })));
    const byFolder = groupedBy(claims, ({ folder }) => folder);
    // Two that each bring the other, or one that brings itself as Flux's bootstrap does, have to start somewhere.
    const isBrought = (inner: Seed): boolean =>
      pathsUpFrom(inner.entry.folder)
        .flatMap((folder) => byFolder.get(folder) ?? [])
        .some(({ seed }) => !folders.get(inner)?.some((folder) => isWithin(folder, seed.entry.folder)));
    const outer = candidates.filter((seed) => !isBrought(seed));
    const chosen = new Set(outer.length > 0 ? outer : candidates.slice(0, 1));
    return this.#take((seed) => chosen.has(seed), isDeployed);
  }

  takeAllButCharts(isDeployed: (file: string) => boolean): Entry[] {
    return this.#take(({ isChart }) => !isChart, isDeployed);
  }

  /** These may deploy other charts, which then need no rendering with their default values. */
  takeChartsOfDeployers(isDeployed: (file: string) => boolean): Entry[] {
    return this.#take(({ mayMakeDeployers }) => mayMakeDeployers === true, isDeployed);
  }

  takeRest(isDeployed: (file: string) => boolean): Entry[] {
    return this.#take(() => true, isDeployed);
  }

  /** Words why the kustomizations that are left were not built. */
  excuseRest(): void {
    for (const { seed } of this.waiting.map(({ entry }) => entry)) {
      const [file] = "job" in seed ? (seed.job.asWritten?.reads ?? []) : [];
      if (file) this.plan.withheld.set(file, "it only gathers what is judged as it is deployed");
    }
  }

  /** Whatever replaced it may have been rendered again without it. */
  giveBack(entry: Entry): void {
    const fresh = new Entry(entry.folder, entry.config, entry.seed);
    this.waiting.push({ entry: fresh, deployers: [], isChart: false });
  }

  #foldersOf({ entry, deployers }: Seed): string[] {
    const { root } = this.checkouts.around(entry.folder);
    return deployers.flatMap(({ paths }) => paths.map((path) => resolve(root, `.${join("/", path)}`)));
  }

  #take(isChosen: (seed: Seed) => boolean, isDeployed: (file: string) => boolean): Entry[] {
    const taken = new Set(this.waiting.filter((seed) => isChosen(seed) && !seed.entry.isReplacedBy(isDeployed)));
    this.waiting = this.waiting.filter((seed) => !taken.has(seed));
    for (const seed of taken) {
      const { entry } = seed;
      const own = this.plan.unlisted.get("file" in entry.seed ? entry.seed.file : entry.folder);
      const above = () =>
        pathsUpFrom(entry.folder)
          .map((folder) => this.plan.unlisted.get(folder))
          .find((each) => each?.isCertain);
      const unlisted = own ?? (seed.isChart || this.plan.unlisted.size === 0 ? undefined : above());
      if (!unlisted || !(unlisted.isCertain || isDeployed(unlisted.by))) continue;
      // Such a file is how the kustomization itself gets deployed.
      const deploysIt = this.#foldersOf(seed).some((folder) => isWithin(folder, unlisted.by));
      if (!deploysIt) entry.unusedBy = this.context.scope.nameOf(unlisted.by);
    }
    return [...taken].map(({ entry }) => entry);
  }
}
