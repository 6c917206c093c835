/** Hands the pipeline what each cluster gets as one set, and keeps the files behind it from being judged a second time. */

import type { Cluster, Delivery, Deployer, Unrendered } from "../../model/deployment.ts";
import type { Input } from "../../model/input.ts";
import { maskedName, maskOf } from "../../model/rendered-secrets.ts";
import { placeOf } from "../../render/location.ts";
import { inputOf, type RenderingScope } from "../../render/objects.ts";
import type { JobOutput, RenderContext, RenderPlan } from "../../render/plan.ts";
import type { RenderScope } from "../../render/scope.ts";
import { qualifiedKind } from "../../util/api-version.ts";
import { getOrSet } from "../../util/once.ts";
import { isWithin } from "../../util/paths.ts";
import { type Branch, Deployment, type Entry } from "./branch.ts";
import type { Group } from "./clusters.ts";
import { type Deployed, labelOf, type Outcome } from "./controller.ts";
import type { Survey } from "./survey.ts";

/** Flux labels each copy of an object with what applied it. */
function withoutOwner(object: unknown): string {
  return JSON.stringify(object, (key, value) =>
    /\.toolkit\.fluxcd\.io\/name(?:space)?$/.test(key) ? undefined : value,
  );
}

/** A cluster is one group's share of one target. Each entry that nothing deploys is one by itself. */
class Clusters {
  readonly #known: { cluster: Cluster; owner: Group | Entry; target: string; objects: Map<string, Deployed> }[] = [];

  constructor(
    private readonly survey: Survey,
    private readonly scope: RenderScope,
  ) {}

  of({ entry, target }: Branch): Cluster | undefined {
    return this.#recordOf(entry, target)?.cluster;
  }

  /** Says whether the cluster lacks the object so far. Several deployers may apply the very same one. */
  isNew({ entry, target }: Branch, object: Deployed): boolean {
    const { name, node } = object;
    const key = JSON.stringify([qualifiedKind(name), name.namespace, name.name]);
    const first = getOrSet(this.#recordOf(entry, target)?.objects ?? new Map(), key, () => object);
    const isRepeat = first.isAsked >= object.isAsked && first.identity === object.identity;
    return first === object || !isRepeat || withoutOwner(first.node.value) !== withoutOwner(node.value);
  }

  #recordOf(entry: Entry, target: string) {
    const group = this.survey.groupOf(entry);
    const owner = group ?? (entry.children?.length ? entry : undefined);
    const known = this.#known.find((each) => each.owner === owner && each.target === target);
    if (known || !owner) return known;
    const cluster: Cluster = { id: this.#known.length, rivals: [], folder: this.scope.nameOf(owner.folder), target };
    for (const other of this.#known) {
      if (other.target === target && !(group && this.survey.rivalsOf(group).has(other.owner as Group))) continue;
      cluster.rivals.push(other.cluster.id);
      other.cluster.rivals.push(cluster.id);
    }
    this.#known.push({ cluster, owner, target, objects: new Map() });
    return this.#known.at(-1);
  }
}

function deliveryOf(branch: Branch, objects: Deployed[], clusters: Clusters): Delivery {
  const knownValues = objects.flatMap(({ name, knownValues = [] }) =>
    knownValues.map((each) => ({ ...each, object: name })),
  );
  const { unusedBy, isOrphan, isStranded } = branch.entry;
  return {
    ...(branch === branch.entry ? {} : { ...objects[0]?.delivery, hasDeployer: true }),
    ...(knownValues.length > 0 && { knownValues }),
    ...(unusedBy !== undefined && (branch === branch.entry ? { unusedBy } : { isUndeployed: true })),
    ...(branch === branch.entry && (isOrphan || isStranded) && { awaitsVariables: true }),
    ...(clusters.of(branch) && { cluster: clusters.of(branch) }),
  };
}

function deployerOf({ deployer, parent }: Deployment, clusters: Clusters): Deployer {
  const above = parent instanceof Deployment ? deployerOf(parent, clusters) : undefined;
  return { name: deployer.name, value: deployer.node.value, cluster: clusters.of(parent), parent: above };
}

function outputOf(
  deployment: Deployment,
  outcome: Outcome,
  clusters: Clusters,
  plan: RenderPlan,
  context: RenderContext,
): JobOutput {
  const { scope } = context;
  const { deployer, entry } = deployment;
  const { output, reads, charts = [], caveat } = outcome;
  const deployedBy = deployerOf(deployment, clusters);
  const set = deployment.objects.flatMap((object): Input[] => {
    if (!output || object.isImplied || !clusters.isNew(deployment, object)) return [];
    const isContext = !object.isAsked && !output.isJudgedWhole;
    return [
      {
        ...inputOf(object, output.rendering, context),
        isContext,
        delivery: deliveryOf(deployment, [object], clusters),
        deployer: deployedBy,
      },
    ];
  });
  const label = labelOf(deployer.name);
  const files = [
    ...reads.filter((file) => scope.isAsked(file)),
    ...[...new Set(charts)].flatMap((chart) => scope.foundIn(chart)).filter((file) => plan.withheld.has(file)),
  ];
  for (const file of files) plan.withheld.set(file, `part of ${label}, which could not be rendered`);
  for (const file of reads) if (!plan.withheld.has(file)) plan.withheld.set(file, `part of ${label}`);
  const used = output ? files.filter((file) => scope.isAsked(file)) : [];
  // What nothing deploys need not be seen whole.
  if (entry.isUndeployed) return { set, errors: [], used };
  if (!outcome.unrendered.some(({ isFault }) => isFault)) for (const chart of charts) plan.deployedCharts.add(chart);
  const isAsked = deployer.isAsked || outcome.isAsked === true;
  const mask = maskOf([deployer, ...deployment.objects].flatMap(({ secrets }) => secrets));
  const masked = (each: Unrendered): Unrendered =>
    mask ? { ...each, detail: mask(each.detail), object: maskedName(each.object, mask) } : each;
  const unrendered = isAsked && !entry.isStranded ? outcome.unrendered.map(masked) : [];
  plan.deployments.total += Number(isAsked);
  plan.deployments.rendered += Number(isAsked && outcome.unrendered.length === 0);
  if (isAsked && caveat) {
    const { file, line } = placeOf(caveat.at);
    plan.skipped.push({ file, line: line ?? 1, reason: caveat.reason });
  }
  return { set, errors: [], used, unrendered, unseen: outcome.unseen };
}

export function deliver(entries: Entry[], survey: Survey, plan: RenderPlan, context: RenderContext): void {
  const clusters = new Clusters(survey, context.scope);
  const add = ({ config }: Branch, output: JobOutput): unknown =>
    plan.jobs.push({ key: `delivery ${plan.jobs.length}`, label: "", config, run: async () => output });
  plan.deliveries.clear();
  for (const entry of entries) {
    const { seed, output, objects, isSelfDeployed, children } = entry;
    const isNearby = (file: string): boolean => context.scope.found.get(file)?.isNearby === true;
    if ("file" in seed) {
      const isApart =
        isNearby(seed.file) && !survey.groupOf(entry)?.entries.some(({ folder }) => folder === entry.folder);
      if (isApart) plan.withheld.set(seed.file, "no part of the input");
      else if (!isSelfDeployed) plan.deliveries.set(seed.file, deliveryOf(entry, objects, clusters));
    } else if (output && !isSelfDeployed) {
      const files = new Set<string | undefined>();
      const set = output.set.map((input, index) => {
        const delivery = { ...input.delivery, ...deliveryOf(entry, objects.slice(index, index + 1), clusters) };
        // Each file of an unused kustomization is reported once, and its bases may well be deployed by another.
        const file = objects[index]?.node.document.path;
        if (delivery.unusedBy !== undefined && (files.has(file) || !file || !isWithin(entry.folder, file)))
          Object.assign(delivery, { unusedBy: undefined, isUndeployed: true });
        files.add(file);
        return Object.keys(delivery).length > 0 ? { ...input, delivery } : input;
      });
      const mayDeploy = children?.length || output.unrendered?.length;
      const isApart = seed.job.isContext && !mayDeploy && seed.job.asWritten?.reads.some(isNearby);
      if (!isApart) add(entry, { ...output, set, ...(entry.isUndeployed && { unrendered: [], unseen: [] }) });
    }
    for (const deployment of entry.deployments)
      if (deployment.outcome) add(deployment, outputOf(deployment, deployment.outcome, clusters, plan, context));
  }
  // Of two objects that clash the later one is reported, and these never are.
  for (const deployment of entries.flatMap(({ deployments }) => deployments)) {
    const rendering = deployment.outcome?.output?.rendering;
    for (const object of rendering ? deployment.objects.filter(({ isImplied }) => isImplied) : []) {
      const input = inputOf(object, rendering as RenderingScope, context);
      const set = [{ ...input, isContext: true, delivery: deliveryOf(deployment, [object], clusters) }];
      add(deployment, { set, errors: [], used: [] });
    }
  }
}
