/** Puts what is known of deployments into the form that modules take. */

import { isUndeployed, type Unseen } from "../model/deployment.ts";
import type { InputSet } from "../model/input.ts";
import { distinctByJson } from "../util/lists.ts";

/**
 * Moves what nothing deploys out of its set, so that it clashes with nothing. Each such file becomes a set, while the
 * objects of a rendering stay together.
 */
export function withUndeployedApart(sets: InputSet[]): InputSet[] {
  return sets.flatMap((set) => {
    const apart = set.filter(({ delivery }) => isUndeployed(delivery));
    if (apart.length === 0) return [set];
    const files = apart.filter(({ rendered }) => !rendered).map((input) => [input]);
    const parts = [set.filter(({ delivery }) => !isUndeployed(delivery)), apart.filter(({ rendered }) => rendered)];
    return [...parts, ...files].filter((part) => part.length > 0);
  });
}

/** Gives the option `unseen` of checker.wit. A namespace that still holds a variable may be any. */
export function unseenOption(unseen: Unseen[] = []): object[] | undefined {
  const entries = unseen
    .filter(({ kinds }) => kinds?.length !== 0)
    .map(({ namespace, kinds, isFromChart }) => {
      const namespaces = namespace && !namespace.includes("${") ? [namespace] : undefined;
      return { objects: { kinds: kinds ?? (namespaces ? undefined : ["*"]), namespaces }, isFromChart };
    });
  return entries.length > 0 ? distinctByJson(entries) : undefined;
}
