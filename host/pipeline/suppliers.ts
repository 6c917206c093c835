/** A finding points at whatever supplied the value, so what was not rendered may have findings beyond its own file. */

import { resolve } from "node:path";
import { lacksManifests } from "../document/parse-problems.ts";
import type { Unrendered } from "../model/deployment.ts";
import type { Input } from "../model/input.ts";
import type { Skipped } from "../model/results.ts";
import { mentionsDeployers } from "../render/markers.ts";
import { orElse } from "../util/errors.ts";
import type { Collected } from "./collect.ts";

// Texts are searched rather than parsed, since a match too many only holds back a notice.
const PASSES_VALUES_ON = /\b(?:postBuild|patches|images|commonMetadata)"?:/;
const READS_OTHERS = /\b(?:valuesFrom|substituteFrom)"?:/;
const HOLDS_DATA = /\bkind"?:\s*["']?(?:ConfigMap|Secret)\b/;
const KINDS = /(?<=\bkind"?:\s{0,9}["']?)\w+/g;
const NAMES = /(?<=\bname"?:\s{0,9}["']?)[\w.-]+/g;

function textOf(input: Input): string {
  return orElse(() => input.read().toString(), "");
}

function namesIn(text: string): string[] {
  return text.match(NAMES) ?? [];
}

export function hasDeployers({ sets }: Pick<Collected, "sets">): boolean {
  return sets.flat().some((input) => orElse(() => mentionsDeployers(input.read()), false));
}

function isChart({ object }: Unrendered): boolean {
  return object.kind === "HelmRelease" || object.kind === "Chart";
}

/** It stands for files of the repository, and for further deployments. A source that is out of reach does not. */
export function mayDeployFiles(unrendered: Unrendered): boolean {
  const { object, isFault, isPartial } = unrendered;
  return !isChart(unrendered) && (isFault || (!isPartial && !mentionsDeployers(Buffer.from(object.apiVersion))));
}

/** Gives the absolute paths of the files that hold whole objects and supply nothing to what is unrendered. */
export function unrelatedFiles(sets: Collected["sets"], unrendered: Unrendered[], skipped: Skipped[]): Set<string> {
  const inputs = sets.flat().map((input) => ({ ...input, text: textOf(input) }));
  const read = new Set(inputs.flatMap(({ text }) => (READS_OTHERS.test(text) ? namesIn(text) : [])));
  const [kinds, names] = [
    new Set(unrendered.map(({ object }) => object.kind)),
    new Set(unrendered.map(({ object }) => object.name)),
  ];
  // An entry's own place may be a patch.
  const holdsUnrendered = (text: string): boolean =>
    (text.match(KINDS) ?? []).some((kind) => kinds.has(kind)) && namesIn(text).some((name) => names.has(name));
  const lacksChart = unrendered.some(({ object }) => object.kind === "Chart");
  const [lacksFiles, lacksOnlyCharts] = [unrendered.some(mayDeployFiles), unrendered.every(isChart)];
  const related = inputs.filter(
    ({ text, rendered, delivery }) =>
      // A base or a template that was rendered once may have other findings in the rendering that is missing.
      (rendered && (lacksFiles || (lacksChart && rendered.isTemplated))) ||
      (!lacksOnlyCharts && (delivery?.isUndeployed || delivery?.unusedBy)) ||
      holdsUnrendered(text) ||
      (text.includes("kustomize.toolkit.fluxcd.io/v") && PASSES_VALUES_ON.test(text)) ||
      (HOLDS_DATA.test(text) && namesIn(text).some((name) => read.has(name))),
  );
  // Patches and values files give no object of their own, and so are never among these.
  const files = new Set(inputs.map(({ file }) => resolve(file)));
  for (const { file } of [...related, ...unrendered, ...skipped.filter(lacksManifests)]) files.delete(resolve(file));
  return files;
}
