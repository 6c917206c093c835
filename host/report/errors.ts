/** Turns the errors into what a report lists. All that went unrendered for one cause becomes one item. */

import type { Unrendered } from "../model/deployment.ts";
import { objectLabel } from "../model/identity.ts";
import type { InputError, Results } from "../model/results.ts";
import { describeUnrendered, distinctDeployments, reasonOf, stateOf } from "../model/unrendered.ts";
import { byFrequency, groupedBy } from "../util/lists.ts";
import { counted, formatLocation, joinWithAnd } from "../util/words.ts";

/** These stand for a rule's name where a format has only findings. */
const UNREADABLE_INPUT = "unreadable-input";
export const UNRENDERED = "unrendered";

const MOST_NAMED = 3;

export interface ListedError extends InputError {
  subject: string;
  /** This stays the same while the message counts and names others. */
  identity: string;
  help?: string;
  /** An item that stands for several has a line here for each, and the place of the first. */
  members: string[];
  /** The members have places of their own. */
  isScattered?: boolean;
}

/** Gives words such as `2 HelmReleases and 1 Kustomization`. */
export function countByKind(unrendered: Unrendered[]): string {
  const kinds = byFrequency(distinctDeployments(unrendered).map(({ object }) => object.kind));
  return joinWithAnd(kinds.map(([kind, count]) => counted(count, kind).replace(/(?<=[^aeiou])ys$/, "ies")));
}

/** Namesakes in several clusters are told apart by their files. */
function namesOf(unrendered: Unrendered[]): string[] {
  const byName = groupedBy(unrendered, ({ object }) => objectLabel({ ...object, kind: "" }).trim());
  return [...byName].flatMap(([name, all]) => (all.length > 1 ? all.map(({ file }) => `${name} in ${file}`) : name));
}

function itemOf(group: Unrendered[]): ListedError {
  const first = group[0] as Unrendered;
  const { file, line, column, cause, remedy: help } = first;
  const item = { file, line, column, subject: UNRENDERED, help };
  if (group.length === 1) {
    const identity = first.isFault ? `${objectLabel(first.object)} ${cause}` : cause;
    return { ...item, identity, message: describeUnrendered(first), members: [] };
  }
  const names = namesOf(distinctDeployments(group));
  const others = names.length - MOST_NAMED;
  const named = joinWithAnd(others > 1 ? [...names.slice(0, MOST_NAMED), `${others} more`] : names);
  const states = [...new Set(group.map(stateOf))];
  const state = states.length > 1 ? "not rendered, or only in part" : states[0];
  const ofEach = cause.replace(/\bits\b/, "each one's").replace(/^it\b/, "each");
  const predicate = names.length > 1 ? `were ${state}, since ${ofEach}` : `was ${state}, since ${cause}`;
  const message = `${countByKind(group)} ${predicate} (${named})${first.isFault && first.detail ? `: ${first.detail}` : ""}`;
  const members = group.map(
    (each) => `${formatLocation(each)}: ${objectLabel(each.object)}${each.detail ? `: ${each.detail}` : ""}`,
  );
  return {
    ...item,
    identity: first.isFault ? `${file} ${cause}` : cause,
    message,
    members,
    isScattered: !first.isFault,
  };
}

/** Each fault is an item of its own, since each needs its own mending. Many deployments may share one broken file. */
export function listedErrors({ errors }: Pick<Results, "errors">): ListedError[] {
  const unread = errors.filter(({ unrendered }) => !unrendered);
  const unrendered = errors.flatMap((error) => error.unrendered ?? []);
  const faults = groupedBy(
    unrendered.filter(({ isFault }) => isFault),
    (fault) => `${formatLocation(fault)}\n${reasonOf(fault)}`,
  );
  const byCause = groupedBy(
    unrendered.filter(({ isFault }) => !isFault),
    ({ cause, remedy }) => `${cause}\n${remedy}`,
  );
  return [
    ...unread.map((error) => ({ ...error, subject: UNREADABLE_INPUT, identity: error.message, members: [] })),
    ...[...faults.values(), ...byCause.values()].map(itemOf),
  ];
}

/** These lines follow its message in a report for CI. */
export function detailsOfError({ help, members }: ListedError): string[] {
  return [...(help ? [`help: ${help}`] : []), ...members];
}

export function describeAccepted(unrendered: Unrendered): string {
  return `${describeUnrendered(unrendered)}; accepted: ${unrendered.acceptedFor}`;
}
