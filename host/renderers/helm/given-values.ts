/** Finds the line of a values file that gave a field, for a chart that no deployer installs. */

import type { ValueSet } from "../../config/charts.ts";
import { type SourceNode, valueAtKeys } from "../../document/node.ts";
import type { ImagePart } from "../../model/catalogue.ts";
import type { SourceLocation } from "../../model/results.ts";
import { nodeAt } from "../../render/derived.ts";
import type { PathStep } from "../../render/field-path.ts";
import { locationOf } from "../../render/location.ts";
import type { RenderContext } from "../../render/plan.ts";
import { orElse } from "../../util/errors.ts";
import { flatMapAsync } from "../../util/lists.ts";
import { isMap, type Settings } from "../../util/values.ts";
import { type Template, VALUES_FILE } from "./chart.ts";
import { fieldSourceOf } from "./field-source.ts";
import type { Installation } from "./run.ts";
import { setValues } from "./set-values.ts";
import { defaultsOf, isScalar, overlaid, ReleaseValues } from "./values.ts";

/** `all` are the objects of the whole rendering. */
export type ValueLocator = (
  printed: { template: Template; object: Settings; all: Settings[] },
  fieldPath: PathStep[],
  part?: ImagePart,
) => SourceLocation | undefined;

export async function valueLocatorFor(
  { chart, name, namespace, config }: Installation,
  { files, assignments }: ValueSet,
  { sources }: RenderContext,
): Promise<ValueLocator> {
  const documentsIn = (paths: string[]): Promise<SourceNode[]> =>
    flatMapAsync(paths, async (path) => (await sources.read(path)).documents.filter(({ value }) => isMap(value)));
  const [own, given] = [await documentsIn([chart.pathOf(VALUES_FILE)]), await documentsIn(files)];
  const merged = structuredClone(given.map(({ value }) => value).reduce(overlaid, {})) as Settings;
  for (const assignment of assignments) orElse(() => setValues(merged, assignment, "typed"), []);
  const release = {
    ...{ chart: chart.path, name, namespace, config, values: merged, defaults: own[0]?.value as Settings | undefined },
    ...{ unknowns: [], lacksValues: false, apiVersions: [], skipsCrds: false, skipsSchema: false },
  };
  const values = new ReleaseValues(release, await defaultsOf(chart));
  return (printed, fieldPath, part = "name") => {
    const source = fieldSourceOf({ ...printed, chart, values }, { unknowns: [], variants: [] }, "", fieldPath, part);
    if ("isUnknown" in source || !source.given) return undefined;
    const { keys, isKey } = source.given;
    const [node, value] = [
      [...own, ...given].map((document) => nodeAt(document, keys)).findLast((each) => each.value !== undefined),
      valueAtKeys(values.merged, keys),
    ];
    // An assignment in the settings may have replaced what the files say.
    return node && (!isScalar(value) || node.value === value) ? locationOf(node, isKey) : undefined;
  };
}
