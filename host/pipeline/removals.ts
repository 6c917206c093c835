/** Finds the objects that a change takes away, and has the modules say which of them a deployer would delete. */

import { childOf } from "../document/node.ts";
import { REMOVAL_RULE } from "../model/catalogue.ts";
import { type Delivery, type Deployer, isUndeployed } from "../model/deployment.ts";
import { type Input, isAskedAbout } from "../model/input.ts";
import type { InputError, Results } from "../model/results.ts";
import { groupedBy } from "../util/lists.ts";
import type { Collected } from "./collect.ts";
import type { EvaluationOptions } from "./evaluate.ts";
import { clusterName, type Inventory, keyOf, type Version } from "./inventory.ts";
import { evaluateAll, type Setup } from "./setup.ts";

export interface Removal {
  old: Version;
  /** Without this, nothing is known to delete what is taken away. */
  facts?: Delivery["removal"];
}

interface Gaps {
  errors: InputError[];
  unrendered: Collected["unrendered"];
}

function chainOf(deployer: Deployer | undefined): Deployer[] {
  return deployer ? [deployer, ...chainOf(deployer.parent)] : [];
}

/** A release's values may be large, and have no say in what is deleted. */
function withoutValues(deployer: unknown): unknown {
  const spec = childOf(deployer, "spec");
  return {
    ...(deployer as object),
    spec: { ...(spec as object), values: undefined, source: undefined, sources: undefined },
  };
}

/** What the present input could not show may still be there, and so is left out. */
export function removalsOf(base: Inventory, present: Inventory, pairs: Map<Version, Version>, gaps: Gaps): Removal[] {
  // A chart or a folder that has lost its deployer is still checked, as it is written.
  const isDropped = ({ input, unit }: Version, old: Version): boolean =>
    isUndeployed(input.delivery) ||
    (!!old.input.deployer && !input.deployer && (!unit.cluster || input.file === old.input.file));
  const successors = new Map([...pairs].flatMap(([now, old]) => (isDropped(now, old) ? [] : [[old, now]])));
  const byPlace = groupedBy(base.versions, ({ unit, key }) => `${unit.name} ${key}`);
  const brokenFiles = new Set(gaps.errors.map(({ file }) => file));
  const unrendered = gaps.unrendered.flatMap(({ unrendered }) => (unrendered.isTurnedOff ? [] : unrendered));
  const unrenderedKeys = new Set(unrendered.map(({ object }) => keyOf({ namespace: "", name: "", ...object })));
  const lacksRendering = unrendered.some(({ object }) => object.apiVersion === "") || gaps.errors.length > 0;

  return base.versions.flatMap((old): Removal[] => {
    const { input, unit } = old;
    if (successors.has(old) || !isAskedAbout(input) || isUndeployed(input.delivery)) return [];
    const chain = chainOf(input.deployer).map(({ name, cluster, value }) => {
      const [version] = byPlace.get(`${cluster && clusterName(cluster)} ${keyOf(name)}`) ?? [];
      const now = version && successors.get(version);
      return { name, file: version?.input.file ?? "", old: value, new: version ? now && JSON.parse(now.json) : value };
    });
    const isUnseen =
      [input, ...chain].some(({ file }) => brokenFiles.has(file)) ||
      chain.some(({ name }) => unrenderedKeys.has(keyOf(name))) ||
      (lacksRendering && input.rendered !== undefined && (!present.units.has(unit.name) || chain.length === 0));
    if (isUnseen) return [];
    const isUpgrade = chain.length === 0 && input.delivery?.isFromChart && present.units.has(unit.name);
    const deployers = chain.map((each) => ({ old: withoutValues(each.old), new: each.new && withoutValues(each.new) }));
    return [{ old, facts: chain.length > 0 || isUpgrade ? { deployers } : undefined }];
  });
}

/** Gives an input for each object that a deployer may delete, beside the one that the base has it in. */
export function removedInputs(removals: Removal[]): [removed: Input, old: Input][] {
  return removals.flatMap(({ old: { input }, facts }): [Input, Input][] =>
    facts ? [[{ ...input, past: undefined, delivery: { ...input.delivery, removal: facts } }, input]] : [],
  );
}

/** Adds the findings to `results`. Only one rule has anything to say of an object that is gone. */
export async function judgeRemoved(
  removed: Input[],
  setup: Setup,
  options: EvaluationOptions,
  results: Results,
): Promise<void> {
  const judges = setup.policies
    .filter(({ evaluator }) => evaluator.module.catalogue.rules.some(({ name }) => name === REMOVAL_RULE))
    .map((policy) => ({ ...policy, options: JSON.stringify({ select: [REMOVAL_RULE] }) }));
  if (removed.length === 0 || judges.length === 0 || !results.rules.has(REMOVAL_RULE)) return;
  const { findings, hidden } = await evaluateAll(judges, [removed], options);
  results.findings = results.findings.concat(findings);
  results.hidden = results.hidden.concat(hidden);
}
