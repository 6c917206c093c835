/** This is the clusters generator. */

import type { SourceNode } from "../../../document/node.ts";
import type { ArgoCluster } from "../../../model/argo-cluster.ts";
import { composed } from "../../../render/derived.ts";
import { ACCEPT_IT, type Blocked, labelOf } from "../../gitops/controller.ts";
import { IN_CLUSTER, type KnownClusters, knownClusters } from "../known-clusters.ts";
import { computed, flattened, type Generated, normalized, type ParameterSet } from "./parameters.ts";
import type { Run } from "./run.ts";
import { meets, type Requirement, requirementsOf } from "./selector.ts";

const REMEDY = `list the clusters under "clusters" in wardpack.yaml, or ${ACCEPT_IT}`;

function parametersOf({ name, server, project = "", labels, annotations }: ArgoCluster): Record<string, unknown> {
  const metadata = Object.entries({ labels, annotations }).filter(([, map]) => Object.keys(map).length > 0);
  return { name, nameNormalized: normalized(name), server, project, metadata: Object.fromEntries(metadata) };
}

function gapIn(known: KnownClusters, requirements: Requirement[], at: SourceNode): Blocked | undefined {
  if (known.refusal) {
    const remedy = 'get the right to list them, or add --exclude-kind secrets and list the clusters under "clusters"';
    return { at, cause: "the cluster's Secrets cannot be listed", detail: known.refusal, remedy };
  }
  if (known.isComplete) return undefined;
  const untold = known.untold.find(({ labels, isOpen }) =>
    requirements.every((requirement) => isOpen(requirement.key) || meets([requirement], labels)),
  );
  const cause = "the input does not tell which clusters Argo CD has";
  if (untold) return { at, cause, detail: `${labelOf(untold.object.name)} stands for one`, remedy: REMEDY };
  return known.clusters.length + known.untold.length === 0 ? { at, cause, remedy: REMEDY } : undefined;
}

export async function generateFromClusters(generator: SourceNode, run: Run): Promise<Generated> {
  const { applicationSet, site, filler } = run;
  const requirements = requirementsOf(generator.get("selector"));
  const known = await knownClusters(applicationSet.name.namespace, site);
  const gap = gapIn(known, requirements, generator);
  const matching = known.clusters.filter(({ labels }) => meets(requirements, labels));
  const setOf = (parameters: Record<string, unknown>, askedFile?: string): Promise<ParameterSet> => {
    const fields = computed(parameters, generator);
    const set = {
      fields: filler.isGo ? fields : flattened(fields),
      label: `the cluster ${parameters.name}`,
      askedFile,
    };
    return filler.withValues(set, generator.get("values"));
  };
  const addsOwn = requirements.length === 0 && !matching.some(({ server }) => server === IN_CLUSTER.server);
  const sets = await Promise.all([
    ...matching.map((cluster) => setOf(parametersOf(cluster), cluster.askedFile)),
    ...(addsOwn ? [setOf({ ...IN_CLUSTER, nameNormalized: IN_CLUSTER.name, project: "" })] : []),
  ]);
  // Their Secrets exist, although the input lacks them.
  if (matching.some(({ isDeclared }) => isDeclared))
    run.unseen.push({ kinds: ["Secret"], namespace: applicationSet.name.namespace || undefined });
  if (sets.length === 0 && !gap) run.caveat ??= { at: generator, reason: "the generator matches no known cluster" };
  const blocked = gap ? [gap] : [];
  if (generator.get("flatList").value !== true) return { sets, blocked };
  const clusters = composed(
    sets.map(({ fields }) => fields),
    generator,
  );
  const askedFile = sets.find((set) => set.askedFile)?.askedFile;
  return { sets: gap ? [] : [{ fields: { clusters }, label: "the list of clusters", askedFile }], blocked };
}
