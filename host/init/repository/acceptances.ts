/** Words the entries of `unrendered`. Each names its cause, so that it hides no later fault of the same object. */

import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Unrendered } from "../../model/deployment.ts";
import { groupedBy } from "../../util/lists.ts";
import { isWithin } from "../../util/paths.ts";
import type { Settings } from "../../util/values.ts";
import { patternFrom } from "./paths.ts";

const OFFLINE = "it is remote, and this is checked without the network";
const INCOMPLETE = "Kustomize fails without the parts that are left out, so none of it is checked";
const PLUGIN_INPUT = "it is the input of a plugin of Argo CD, and is not built as it is written";

/** No deployer asks for it, and its name is not one that a cluster knows. */
export function isAsWritten({ object: { apiVersion, kind } }: Unrendered): boolean {
  return (kind === "Chart" && apiVersion === "") || apiVersion.startsWith("kustomize.config.k8s.io/");
}

/** Gives the omissions that this one stands or falls with. */
function causesOf(unrendered: Unrendered, all: Unrendered[]): Unrendered[] {
  if (!unrendered.mayFollowFromOthers) return [unrendered];
  return all.filter(({ object, outside }) => outside && isDeepStrictEqual(object, unrendered.object));
}

export function needsNetwork(unrendered: Unrendered, all: Unrendered[]): boolean {
  return causesOf(unrendered, all).some(({ outside }) => outside === "remote");
}

/** Gives the reason for which it may stay unrendered, if there is one. `all` is everything that was not rendered. */
export function reasonToAccept(unrendered: Unrendered, all: Unrendered[], isOffline: boolean): string | undefined {
  const { outside, cause, file, isFault } = unrendered;
  if (needsNetwork(unrendered, all) && !isOffline) return undefined;
  if (unrendered.mayFollowFromOthers) return INCOMPLETE;
  if (outside === "remote") return OFFLINE;
  if (outside) return cause;
  const isPluginInput = all.some(({ pluginFolder }) => pluginFolder && isWithin(pluginFolder, resolve(file)));
  return isFault && isAsWritten(unrendered) && isPluginInput ? PLUGIN_INPUT : undefined;
}

export function entriesFor(accepted: Unrendered[], folder: string): Settings[] {
  const isNamed = (each: Unrendered): boolean => !isAsWritten(each) && /^[^*?]+$/.test(each.object.name ?? "");
  const groups = groupedBy(accepted, (each) => {
    const { object, outside, acceptedFor } = each;
    return JSON.stringify([outside, object.kind, isNamed(each) && (object.namespace ?? ""), acceptedFor]);
  });
  return [...groups.keys()].sort().map((key) => {
    const group = groups.get(key) as Unrendered[];
    const [first] = group as [Unrendered];
    const { object, outside, acceptedFor } = first;
    const listed = (textOf: (each: Unrendered) => string): string[] => [...new Set(group.map(textOf))].sort();
    const singled = isNamed(first)
      ? { ...(object.namespace && { namespaces: [object.namespace] }), names: listed((each) => each.object.name ?? "") }
      : { paths: listed(({ file }) => patternFrom(folder, file)) };
    return { kinds: [object.kind], ...singled, ...(outside && { causes: [outside] }), reason: acceptedFor };
  });
}
