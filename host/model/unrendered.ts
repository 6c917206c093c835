/** Words what was not rendered, for the results and for every report. */

import type { Unrendered } from "./deployment.ts";
import { objectLabel } from "./identity.ts";
import type { InputError } from "./results.ts";

export function isAccepted({ acceptedFor }: Unrendered): boolean {
  return acceptedFor !== undefined;
}

export function reasonOf({ cause, detail }: Unrendered): string {
  return detail ? `${cause}: ${detail}` : cause;
}

/** This completes "it was …". */
export function stateOf({ isPartial }: Unrendered): string {
  return isPartial ? "rendered only in part" : "not rendered";
}

export function describeUnrendered(unrendered: Unrendered): string {
  return `${objectLabel(unrendered.object)} was ${stateOf(unrendered)}, since ${reasonOf(unrendered)}`;
}

export function errorOf(unrendered: Unrendered): InputError {
  const { file, line, column, remedy } = unrendered;
  return { file, line, column, message: `${describeUnrendered(unrendered)}; ${remedy}`, unrendered };
}

/** One object may lack several pieces. */
export function distinctDeployments(all: Unrendered[]): Unrendered[] {
  return [...new Map(all.map((each) => [`${objectLabel(each.object)} ${each.file}`, each])).values()];
}
