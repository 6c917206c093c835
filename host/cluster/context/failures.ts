/** Says what could not be read of a cluster, once for each kind and cause. */

import type { InputError } from "../../model/results.ts";
import { groupedBy } from "../../util/lists.ts";
import { joinWithAnd } from "../../util/words.ts";
import type { ClusterError } from "../client/failure.ts";

const MOST_NAMESPACES_NAMED = 3;

export interface Failure {
  /** This is a resource's name. */
  file: string;
  /** This starts the message, as in "cannot read them". */
  problem: string;
  namespace?: string;
  error: ClusterError;
  /** This resource was asked for, if `file` was not. */
  asked?: string;
}

function placeOf(namespaces: string[]): string {
  if (namespaces.length === 0) return "";
  const others = namespaces.length - MOST_NAMESPACES_NAMED;
  const named = others > 1 ? [...namespaces.slice(0, MOST_NAMESPACES_NAMED), `${others} more`] : namespaces;
  return ` in the namespace${namespaces.length > 1 ? "s" : ""} ${joinWithAnd(named)}`;
}

/** RBAC's refusal only repeats the request. */
function causeOf({ reason, summary, message }: ClusterError): string {
  return reason === "forbidden" && / cannot (list|get) resource /.test(message) ? summary : message;
}

export function errorsOf(failures: Failure[]): InputError[] {
  const groups = groupedBy(failures, ({ file, problem, error }) => JSON.stringify([file, problem, causeOf(error)]));
  return [...groups.values()].map((group) => {
    const { file, problem, error } = group[0] as Failure;
    const namespaces = [...new Set(group.flatMap(({ namespace }) => namespace || []))].sort();
    return { file, message: `${problem}${placeOf(namespaces)}: ${causeOf(error)}` };
  });
}

/** Says how to get a verdict with the rights that the user has. */
export function adviceOn(failures: Failure[]): string | undefined {
  const forbidden = failures.filter(({ error }) => error.reason === "forbidden");
  const names = [...new Set(forbidden.map(({ file, asked = file }) => asked))].sort();
  const user = /User "[^"]*"/.exec(forbidden[0]?.error.message ?? "")?.[0].replace("User", "the user") ?? "this user";
  return names.length > 0
    ? `to go without what ${user} may not read, add --exclude-kind ${names.join(",")}`
    : undefined;
}
