/** Chooses the kustomizations to render, and keeps their parts from being checked as whole objects. */

import type { Config } from "../../config/config.ts";
import type { JobOutput, RenderContext, RenderPlan } from "../../render/plan.ts";
import { orElse } from "../../util/errors.ts";
import { Graph } from "./graph.ts";
import type { Kustomization } from "./kustomization.ts";
import { placeOfObstacle } from "./obstacles.ts";
import type { Role } from "./references.ts";
import { noteUnlisted } from "./unlisted.ts";

const ROLES: Record<Role, string> = {
  patch: "a patch",
  data: "a generator's input",
  settings: "Kustomize settings",
};
/** The fields after which a resource no longer gets the findings that it has as written. */
const CHANGING_FIELDS = [
  "patches",
  "patchesStrategicMerge",
  "patchesJson6902",
  "components",
  "images",
  "replicas",
  "replacements",
  "transformers",
];

/** Flux has a Kustomization too, which is an ordinary object and may lie in a file of that name. */
async function isManifest(marker: string, { sources, workspace }: RenderContext): Promise<boolean> {
  const { documents } = await sources.read(workspace.realPath(marker));
  const apiVersion = documents[0]?.get("apiVersion").text ?? "";
  return apiVersion.startsWith("kustomize.toolkit.fluxcd.io/");
}

/** Those that no other of them includes. */
function outermost(candidates: Kustomization[]): Kustomization[] {
  const included = new Set(candidates.flatMap((node) => node.closure().slice(1)));
  return candidates.filter((node) => !included.has(node));
}

/** Whether a kustomization above the input is needed to judge some file of the input. */
function shapesAny(node: Kustomization, isOpen: (file: string) => boolean): boolean {
  const changes = ({ root }: Kustomization): boolean =>
    CHANGING_FIELDS.some((field) => root?.select(`${field}[]`).length);
  const all = node.closure();
  return (
    all.some(({ parts }) => [...parts.keys()].some(isOpen)) ||
    (all.some(changes) && all.some(({ files }) => files.some(isOpen)))
  );
}

/** A file that was not found may be a pipe, so it is not read for this. */
function sizeOf(files: string[], { scope, workspace }: RenderContext): number {
  const found = files.filter((file) => scope.found.has(file));
  return found.reduce((sum, file) => sum + orElse(() => workspace.read(file).length, 0), 0);
}

async function planBuilds(nodes: Kustomization[], plan: RenderPlan, context: RenderContext): Promise<void> {
  const { scope, configs } = context;
  const configByNode = new Map<Kustomization, Config>();
  for (const node of nodes) configByNode.set(node, await configs.inFolder(node.folder));
  const buildable = [...configByNode].flatMap(([node, config]) =>
    node.isComponent || scope.isExcluded(node.file, config) ? [] : node,
  );
  const roots = outermost(buildable.filter(({ file }) => scope.found.has(file)));
  const covered = new Set(roots.flatMap((root) => root.inputs()));
  const isOpen = (file: string): boolean => scope.found.has(file) && !covered.has(file);
  const owners = outermost(buildable.filter((node) => !scope.found.has(node.file) && shapesAny(node, isOpen)));

  for (const root of [...roots, ...owners]) {
    const label = scope.nameOf(root.folder);
    const config = configByNode.get(root) as Config;
    // A change to a kustomization can change any of its objects.
    const isWhole = roots.includes(root) && root.closure().some(({ file }) => scope.isAsked(file));
    const isAsked = (file: string): boolean =>
      isWhole ? !scope.isExcluded(file, config) : scope.isAsked(file) && (roots.includes(root) || isOpen(file));
    const run = async (): Promise<JobOutput> =>
      (await import("./render.ts")).renderKustomization({ root, config, isAsked }, context);
    const reads = root.inputs();
    // One that only gathers others is of no account once those are deployed.
    const gathers = !CHANGING_FIELDS.some((field) => root.root?.select(`${field}[]`).length);
    const gathered = reads.filter((file) => file !== root.file);
    const isReplacedBy = (deployed: (file: string) => boolean): boolean =>
      deployed(root.file) || (gathers && gathered.length > 0 && gathered.every(deployed));
    const asWritten = { folder: root.folder, reads, isReplacedBy };
    const [key, isContext] = [`kustomize ${root.folder}`, !reads.some(isAsked)];
    plan.jobs.push({ key, label, config, isContext, asWritten, size: () => sizeOf(reads, context), run });
    for (const file of reads) plan.withheld.set(file, `part of ${label}, which could not be rendered`);
  }
}

export async function planKustomizations(markers: string[], plan: RenderPlan, context: RenderContext): Promise<void> {
  const { scope, options, workspace } = context;
  const graph = new Graph(context);
  const nodes = new Set<Kustomization>();
  for (const marker of markers.toSorted()) {
    const isTemplate = plan.withheld.has(workspace.realPath(marker));
    if (!isTemplate && !(await isManifest(marker, context))) nodes.add(await graph.load(marker));
  }
  if (options.renders) await planBuilds([...nodes], plan, context);

  const all = [...new Set([...nodes].flatMap((node) => node.closure()))];
  const suppliers = new Set(all.flatMap((node) => node.suppliers.flatMap((supplier) => supplier.closure())));
  const manifests = new Set(all.flatMap((node) => (suppliers.has(node) ? [] : node.files)));
  for (const node of all) {
    for (const file of node.isComponent && options.renders ? node.files : []) plan.ofComponents.add(file);
    if (plan.withheld.has(node.file)) continue;
    const what = node.isComponent
      ? "a Component that no rendered kustomization includes"
      : "a kustomization, not rendered";
    plan.withheld.set(node.file, what);
    // Its patches cannot be told from manifests.
    const isBuilt = plan.jobs.some(({ asWritten }) => !node.root && asWritten?.reads.includes(node.file));
    for (const obstacle of node.root || isBuilt || !scope.isAsked(node.file) ? [] : node.obstacles)
      plan.errors.push({ ...(await placeOfObstacle(obstacle)), message: obstacle.detail ?? obstacle.cause });
    for (const [file, role] of node.parts) {
      if (!manifests.has(file) && !plan.withheld.has(file))
        plan.withheld.set(file, `${ROLES[role]} of ${scope.nameOf(node.file)}, not a whole object`);
    }
  }
  if (options.renders) noteUnlisted(all, plan, context);
}
