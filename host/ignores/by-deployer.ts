/** Hides the findings of a chart that an annotation on its release covers. */

import { valueAtKeys } from "../document/node.ts";
import type { Reader } from "../model/checker.ts";
import { objectLabel } from "../model/identity.ts";
import type { Finding, Results } from "../model/results.ts";
import { keysOf } from "../util/json-pointer.ts";
import { groupedBy } from "../util/lists.ts";
import { firstCovering, type RuleNames } from "./ignore.ts";

const IN_CONTAINER = /^.*\/(?:containers|initContainers|ephemeralContainers)\/\d+(?=\/|$)/;

/** A rendered input holds one object. */
function containerOf({ input, path }: Finding, reader: Reader): unknown {
  const [pointer] = IN_CONTAINER.exec(path) ?? [];
  const document = pointer && input && reader.toJson(input.read()).find(({ text }) => text.startsWith("{"));
  return document ? valueAtKeys(JSON.parse(document.text), keysOf(`${pointer}/name`)) : undefined;
}

/** This comes before repeats are dropped, since one cluster's release may have the annotation and another's not. */
export function hideByDeployer(results: Results, names: RuleNames, reader: () => Reader): void {
  if (results.annotations.length === 0) return;
  const byDeployer = groupedBy(
    results.annotations,
    ({ object, cluster }) => `${cluster} ${object && objectLabel(object)}`,
  );
  results.hide((finding) => {
    const { rendered, delivery } = finding.input ?? {};
    if (!rendered?.by.deployer || !(delivery?.isFromChart || rendered.by.tool === "helm")) return undefined;
    const ignores = (byDeployer.get(`${delivery?.cluster?.id} ${rendered.by.deployer}`) ?? []).filter(
      ({ container }) => container === undefined || container === containerOf(finding, reader()),
    );
    return firstCovering(ignores, finding.rule, names);
  });
}
