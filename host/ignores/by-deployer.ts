/** Hides the findings of a chart that an annotation on its release covers. */

import { childOf, valueAtKeys } from "../document/node.ts";
import type { Reader } from "../model/checker.ts";
import { objectLabel } from "../model/identity.ts";
import type { Ignore } from "../model/ignore.ts";
import { type Input, type InputSet, isAskedAbout } from "../model/input.ts";
import type { Finding, Results } from "../model/results.ts";
import { orElse } from "../util/errors.ts";
import { keysOf } from "../util/json-pointer.ts";
import { groupedBy } from "../util/lists.ts";
import { jsonMapIn, textAt } from "../util/values.ts";
import { containerNamedBy, IGNORE_ANNOTATION, readDirective } from "./directive.ts";
import { firstCovering, type RuleNames } from "./ignore.ts";

const IN_CONTAINER = /^.*\/(?:containers|initContainers|ephemeralContainers)\/\d+(?=\/|$)/;

/** A rendered input holds one object. */
function containerOf({ input, path }: Finding, reader: Reader): unknown {
  const [pointer] = IN_CONTAINER.exec(path) ?? [];
  const document = pointer && input && reader.toJson(input.read()).find(({ text }) => text.startsWith("{"));
  return document ? valueAtKeys(JSON.parse(document.text), keysOf(`${pointer}/name`)) : undefined;
}

/** No module reports the annotations of a release that the user did not ask about, as when only its values changed. */
function annotationsIn(input: Input, reader: () => Reader): Ignore[] {
  const bytes = orElse(input.read, undefined);
  const documents = bytes?.includes("wardpack/") ? reader().toJson(bytes) : [];
  return documents.flatMap(({ text }) => {
    const { apiVersion, kind, metadata } = jsonMapIn(text) ?? {};
    const names = { namespace: textAt(metadata, "namespace"), name: textAt(metadata, "name") };
    const object = { apiVersion: String(apiVersion), kind: String(kind), ...names };
    const shared = { by: "annotation", file: input.file, object, cluster: input.delivery?.cluster?.id } as const;
    return Object.entries(childOf(metadata, "annotations") ?? {}).flatMap(([key, value]) => {
      const container = containerNamedBy(key);
      if (key !== IGNORE_ANNOTATION && container === undefined) return [];
      const directives = String(value).split("\n").map(readDirective);
      return directives.flatMap(({ names, reason }) =>
        names.map((name) => ({ ...shared, container, name, reason, isUsed: false })),
      );
    });
  });
}

/** This comes before repeats are dropped, since one cluster's release may have the annotation and another's not. */
export function hideByDeployer(results: Results, sets: InputSet[], names: RuleNames, reader: () => Reader): void {
  if (!results.findings.some(({ input }) => input?.rendered?.by.deployer)) return;
  const unasked = sets.flat().flatMap((input) => (isAskedAbout(input) ? [] : annotationsIn(input, reader)));
  const byDeployer = groupedBy(
    [...results.annotations.filter(({ isForPeer }) => !isForPeer), ...unasked],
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
