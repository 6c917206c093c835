/**
 * Follows deployers through the render queue, children of children included, until nothing new appears. It starts at
 * those that nothing else deploys, and renders charts last. A deployer is rendered again when something that it looked
 * up changes, so no order of rendering has to be right.
 */

import { isDeepStrictEqual } from "node:util";
import type { SourceNode } from "../../document/node.ts";
import { objectsIn } from "../../render/field-path.ts";
import { mentionsDeployers } from "../../render/markers.ts";
import { bareObject, isAskedObject, nameOf, type RenderedObject } from "../../render/objects.ts";
import type { Job, RenderContext, RenderPlan } from "../../render/plan.ts";
import { asContext } from "../../render/queue.ts";
import { qualifiedKind } from "../../util/api-version.ts";
import { type Branch, Deployment, Entry, readsOf } from "./branch.ts";
import { errorInDeployers, owedToBrokenDeployers } from "./broken-deployers.ts";
import { objectsOfChart } from "./chart-seed.ts";
import { blockedOutcome, type Controller, type Deployed, labelOf, type Outcome, type Site } from "./controller.ts";
import { deliver } from "./deliver.ts";
import { Edits, footprintOf } from "./edits.ts";
import { Seeds } from "./seeds.ts";
import { markStranded } from "./stranded.ts";
import { Survey } from "./survey.ts";

const DEEPEST_NESTING = 16;
const MOST_RENDERINGS = 20_000;
/** What a deployer reads may come from its own output, and so keep changing. */
const MOST_RUNS = 24;

function isSameDeployer(a: Deployed, b: Deployed): boolean {
  const isNamespaceSame = a.name.namespace === b.name.namespace || a.name.namespace === "";
  return a.name.kind === b.name.kind && a.name.name === b.name.name && isNamespaceSame;
}

function specOf({ node }: Deployed): unknown {
  return node.get("spec").value;
}

/** Labels differ with what has deployed an object, and no controller reads them. */
function contentOf(object: Deployed | undefined): unknown {
  return object && { ...(object.node.value as object), metadata: object.name.name };
}

function deployed(object: RenderedObject, isAsked: boolean): Deployed {
  return { ...object, name: nameOf(object.node.value), isAsked };
}

export class Planner {
  #entries: Entry[] = [];
  #survey = new Survey([]);
  /** These store what the jobs of a round gave. They wait until it is over, so that all its jobs see one cluster. */
  readonly #arrivals: (() => void)[] = [];
  /** These files belong to a build that failed. */
  readonly #orphans = new Set<string>();
  #renderings = 0;
  #jobs = 0;
  #isDone = false;
  /** This is the plan as it was before the last delivery, and what the deployers did with the files then. */
  #undelivered: { withheld: Map<string, string>; errors: number; skipped: number; footprint: string } | undefined;
  /** These objects date from before the last edit. Once one is replaced, its places in the files no longer hold. */
  #earlier = new Set<Deployed>();
  readonly #replaced = new WeakSet<Deployed>();

  private constructor(
    private readonly seeds: Seeds,
    private readonly controllers: Controller[],
    private readonly plan: RenderPlan,
    private readonly context: RenderContext,
  ) {}

  /** Takes over the jobs that are planned so far, since a deployer may make them needless. */
  static async over(controllers: Controller[], plan: RenderPlan, context: RenderContext): Promise<Planner> {
    return new Planner(await Seeds.of(plan.jobs.splice(0), controllers, plan, context), controllers, plan, context);
  }

  /** Has the next rounds render what the edited files go into, unless they change where to start. */
  async resume(edited: string[]): Promise<boolean> {
    const { plan } = this;
    // A round that was given up may have left some.
    for (const arrive of this.#arrivals.splice(0)) arrive();
    const edits = new Edits(edited, plan.charts);
    const entries = this.#entries.filter((entry) => entry.isDue || edits.reachEntry(entry));
    if (!this.#undelivered || entries.some(({ isSelfDeployed }) => isSelfDeployed)) return false;
    for (const file of edited)
      if (this.#orphans.has(file) || !(await this.seeds.holdAfterEditOf(file, this.controllers))) return false;

    const { withheld, errors, skipped } = this.#undelivered;
    plan.withheld.clear();
    for (const [file, reason] of withheld) plan.withheld.set(file, reason);
    [plan.errors.length, plan.skipped.length] = [errors, skipped];
    plan.deployedCharts.clear();
    Object.assign(plan.deployments, { total: 0, rendered: 0 });
    [this.#isDone, this.#renderings] = [false, 0];
    const deployments = this.#deployments;
    this.#earlier = new Set([...this.#entries, ...deployments].flatMap(({ objects }) => objects));
    for (const deployment of deployments) {
      deployment.runs = 0;
      deployment.isDue ||= edits.reachDeployment(deployment);
    }
    for (const entry of entries) await this.#read(entry);
    return true;
  }

  /** Adds the jobs of the next round. The last ones give the sets to judge. */
  async advance(): Promise<void> {
    for (const arrive of this.#arrivals.splice(0)) arrive();
    while (!this.#isDone && this.plan.jobs.length === 0) {
      this.#dropReplaced();
      this.#survey = new Survey(this.#entries);
      const isStale = ({ isDue, checks }: Deployment): boolean => isDue || checks.some((hasChanged) => hasChanged());
      const stale = new Set(this.#deployments.filter(isStale));
      for (const branch of [...this.#entries, ...this.#deployments]) {
        if (!(branch instanceof Deployment) || (branch.outcome && !stale.has(branch)))
          branch.children ??= this.#childrenOf(branch, stale);
      }
      this.#survey = new Survey(this.#entries);
      const due = this.#deployments.filter((each) => !each.outcome || stale.has(each));
      const reads = readsOf(this.#deployments);
      const isDeployed = (file: string): boolean => reads.has(file);
      const hasWork =
        this.#render(due.filter(({ controller }) => !controller.isLate)) ||
        (await this.#start(this.seeds.takeOutermost(isDeployed))) ||
        (await this.#start(this.seeds.takeAllButCharts(isDeployed))) ||
        this.#render(due) ||
        (await this.#start(this.seeds.takeChartsOfDeployers(isDeployed))) ||
        (await this.#start(this.seeds.takeRest(isDeployed)));
      if (hasWork) continue;
      this.#isDone = true;
      this.#noteUndelivered();
      this.seeds.excuseRest();
      markStranded(this.#entries, this.seeds.checkouts);
      deliver(this.#entries, this.#survey, this.plan, this.context);
      await this.#reportBrokenContext();
    }
  }

  #noteUndelivered(): void {
    const { withheld, errors, skipped } = this.plan;
    const footprint = footprintOf(this.#deployments, this.#orphans, this.context.scope);
    this.#undelivered ??= { withheld: new Map(withheld), errors: errors.length, skipped: skipped.length, footprint };
    this.plan.isOutdated = footprint !== this.#undelivered.footprint;
    this.#earlier.clear();
  }

  /** What it deployed goes too, and is looked for anew. */
  #replaceObjects(branch: Branch, objects: Deployed[]): void {
    for (const each of this.#earlier.size > 0 ? [branch, ...branch.deployments] : [])
      for (const object of each.objects) if (this.#earlier.has(object)) this.#replaced.add(object);
    [branch.objects, branch.children, branch.isDue] = [objects, undefined, false];
  }

  /** The pipeline keeps quiet about a file that is only context. One that is merely nearby may be anything, such as a template. */
  async #reportBrokenContext(): Promise<void> {
    for (const { seed, isUndeployed } of this.#entries) {
      const file = "file" in seed && !isUndeployed ? this.context.scope.found.get(seed.file) : undefined;
      const isJudgedAsWritten = file?.isContext && !file.isNearby && !this.plan.withheld.has(file.realPath);
      const error = isJudgedAsWritten && (await errorInDeployers(file.realPath, this.context));
      if (error) this.plan.errors.push(error);
    }
  }

  get #deployments(): Deployment[] {
    return this.#entries.flatMap(({ deployments }) => deployments);
  }

  /** An entry that turns out to be deployed by another is followed as that one renders it. */
  #dropReplaced(): void {
    const readers = new Map<string, Set<Entry>>();
    for (const entry of this.#entries)
      for (const file of readsOf(entry.deployments)) readers.set(file, (readers.get(file) ?? new Set()).add(entry));
    const dropped = new Set<Entry>();
    for (const entry of this.#entries.toReversed()) {
      const counts = (other: Entry): boolean => other !== entry && !dropped.has(other);
      if (entry.isReplacedBy((file) => [...(readers.get(file) ?? [])].some(counts))) dropped.add(entry);
      const owners = entry.children?.filter((child) => {
        const reads = readsOf([child, ...child.deployments]);
        return entry.isReplacedBy((file) => reads.has(file));
      });
      const [owner] = owners ?? [];
      if (owner) [entry.children, entry.isSelfDeployed] = [[owner], true];
      // Its other deployers come back if the one that stood for them no longer renders.
      else if (entry.isSelfDeployed && !entry.children?.[0]?.outcome?.output)
        [entry.children, entry.isSelfDeployed] = [undefined, false];
    }
    this.#entries = this.#entries.filter((entry) => !dropped.has(entry));
    for (const entry of dropped) this.seeds.giveBack(entry);
  }

  /** A deployer that deploys itself is not followed again, but what its own patches make of it counts. */
  #childrenOf(branch: Branch, stale: Set<Deployment>): Deployment[] {
    return branch.objects.flatMap((object) => {
      const controller = this.controllers.find(({ kind }) => kind === qualifiedKind(object.name));
      if (!controller || object.isIgnored) return [];
      const child = new Deployment(branch, object, controller);
      const itself = child.ancestors.find(
        ({ deployer, parent }) => parent.target === branch.target && isSameDeployer(deployer, object),
      );
      if (itself?.parent instanceof Entry && !isDeepStrictEqual(specOf(itself.deployer), specOf(object))) {
        itself.deployer = { ...object, isAsked: itself.deployer.isAsked };
        stale.add(itself);
      }
      return itself ? [] : [child];
    });
  }

  #addJob(job: Pick<Job, "label" | "config" | "size">, work: () => Promise<() => void>): void {
    const run: Job["run"] = async () => {
      this.#arrivals.push(await work());
      return { set: [], errors: [], used: [] };
    };
    this.plan.jobs.push({ ...job, key: `deployment ${this.#jobs++}`, run });
  }

  async #start(entries: Entry[]): Promise<boolean> {
    for (const entry of entries) {
      entry.isOrphan = entry.isReplacedBy((file) => this.#orphans.has(file));
      this.#entries.push(entry);
      await this.#read(entry);
    }
    return entries.length > 0;
  }

  /** Gives an entry its objects, at once or through a job. */
  async #read(entry: Entry): Promise<void> {
    const { scope, sources } = this.context;
    const { seed } = entry;
    if ("file" in seed) {
      const written = (node: SourceNode): Deployed => deployed(bareObject(node, seed.file), scope.isAsked(seed.file));
      const objects = this.seeds.holdsDeployers ? (await sources.read(seed.file)).documents.flatMap(objectsIn) : [];
      return this.#replaceObjects(entry, objects.map(written));
    }
    entry.isDue = true;
    this.#addJob({ label: seed.job.label, config: entry.config, size: seed.job.size }, async () => {
      const output = await seed.job.run();
      const mayDeploy = !output.objects && output.set.some(({ read }) => mentionsDeployers(read()));
      const objects = mayDeploy ? await objectsOfChart(output.set, seed.job, this.context) : output.objects;
      entry.output = seed.job.isContext
        ? { ...asContext(output), unrendered: await owedToBrokenDeployers(output.unrendered ?? [], this.context) }
        : output;
      const isAsked = (index: number): boolean =>
        !seed.job.isContext && output.set[index]?.rendered?.identity !== undefined;
      return () =>
        this.#replaceObjects(
          entry,
          (objects ?? []).map((object, index) => deployed(object, isAsked(index))),
        );
    });
  }

  #render(deployments: Deployment[]): boolean {
    for (const deployment of deployments) {
      const { deployer, controller, parent } = deployment;
      const excess = this.#excessOf(deployment);
      const site = this.#siteOf(deployment);
      deployment.runs++;
      deployment.isDue = true;
      this.#addJob({ label: labelOf(deployer.name), config: parent.config }, async () => {
        const blocked = {
          at: deployer.node.field("metadata.name"),
          cause: excess ?? "",
          remedy: "look for one that feeds or deploys itself in ever new ways",
          isFault: true,
        };
        const outcome = excess ? blockedOutcome(deployer, [blocked]) : await controller.render(deployer, site);
        outcome.isAsked ||= (await owedToBrokenDeployers(outcome.unrendered, this.context)).length > 0;
        return () => this.#store(deployment, outcome);
      });
    }
    return deployments.length > 0;
  }

  #excessOf({ ancestors, runs }: Deployment): string | undefined {
    if (runs >= MOST_RUNS) return `what it reads still changes after the limit of ${MOST_RUNS} renderings`;
    if (ancestors.length >= DEEPEST_NESTING)
      return `deployments lead to further ones past the limit of ${DEEPEST_NESTING} levels`;
    return ++this.#renderings > MOST_RENDERINGS
      ? "the input needs more than the limit of 20,000 renderings"
      : undefined;
  }

  #store(deployment: Deployment, outcome: Outcome): void {
    const { output, asksAbout } = outcome;
    const isAsked = (object: RenderedObject): boolean =>
      output !== undefined && isAskedObject(object, output.rendering, this.context);
    const unlisted = { by: deployment.deployer.node.document.path, isCertain: true };
    for (const file of outcome.passedOver ?? []) this.plan.unlisted.set(file, unlisted);
    // A chart's default values are no stand-in for those of a release, unless that release's failure goes untold.
    const hasFailed = !output && (!outcome.charts?.length || deployment.entry.isUndeployed);
    for (const file of hasFailed ? outcome.reads : []) this.#orphans.add(file);
    const touchesInput =
      outcome.isAsked ||
      (!output && deployment.foundAsked) ||
      outcome.reads.some((file) => this.context.scope.isAsked(file));
    deployment.outcome = { ...outcome, isAsked: touchesInput, ...(hasFailed && { reads: [], charts: [] }) };
    deployment.deployer.knownValues = outcome.knownValues;
    this.#replaceObjects(
      deployment,
      (output?.objects ?? []).map((object) => deployed(object, isAsked(object))),
    );
    if (!asksAbout) return;
    const told = new Set(deployment.apiVersions);
    const isNews = (version: string): boolean => !told.has(version) && asksAbout(version.split("/", 2).join("/"));
    deployment.checks.push(() => this.#survey.apiVersions(deployment).some(isNews));
  }

  #siteOf(deployment: Deployment): Site {
    const { parent, entry } = deployment;
    deployment.checks = [];
    const watched = <T extends Deployed[] | Deployed | undefined>(ask: () => T, content: (answer: T) => unknown): T => {
      const answer = ask();
      // What one of its own descendants gave is gone while those are rendered anew.
      const differs = (now: T): boolean =>
        now !== undefined && now !== answer && !isDeepStrictEqual(content(now), content(answer));
      const found = [answer ?? []].flat() as Deployed[];
      deployment.checks.push(() => found.some((object) => this.#replaced.has(object)) || differs(ask()));
      return answer;
    };
    return {
      context: this.context,
      config: parent.config,
      checkout: this.seeds.checkouts.around(entry.folder),
      revision: parent instanceof Deployment ? (parent.outcome?.revision ?? "") : undefined,
      isUndeployed: entry.isUndeployed,
      find: (...wanted) => {
        const found = watched(() => this.#survey.find(parent, ...wanted), contentOf);
        deployment.foundAsked ||= found?.isAsked ?? false;
        return found;
      },
      all: (kind, accepts = () => true) =>
        watched(
          () => this.#survey.all(parent, kind).filter(accepts),
          (objects) => objects.map(contentOf),
        ),
      definitions: () => this.#survey.definitions(),
      apiVersions: () => {
        deployment.apiVersions = this.#survey.apiVersions(deployment);
        return deployment.apiVersions;
      },
    };
  }
}
