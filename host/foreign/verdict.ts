/** Turns a foreign policy's reply into what the reports say. */

import type { Severity } from "../model/catalogue.ts";
import type { GuestFinding } from "../model/records.ts";
import { REJECTION } from "../model/results.ts";
import type { PolicyReply } from "../runtime/admission.ts";
import { pointerOf } from "../util/json-pointer.ts";
import { isMap, type Settings } from "../util/values.ts";
import { shortened } from "./failures.ts";
import type { Unanswered } from "./policy-context.ts";
import { DEFAULT_NAMESPACE } from "./request.ts";

const LONGEST_MESSAGE = 2000;
const MOST_WARNINGS = 20;
const MOST_CHANGES_NAMED = 5;

export type Remark = Pick<GuestFinding, "severity" | "message" | "help" | "stablePath">;

export interface RequestFacts {
  /** A rejection gets this severity. */
  severity: Severity;
  /** Gives the object that was sent. */
  sent(): Settings;
  isNamespaceAssumed: boolean;
  /** The policy looked for this in vain, and the input is not known to be complete. */
  missing: Unanswered["missing"];
  redacted(text: string): string;
}

/** Gives only pointers, since a value may be a secret. */
function changes(before: unknown, after: unknown, path = ""): string[] {
  const areAlike = (isMap(before) && isMap(after)) || (Array.isArray(before) && Array.isArray(after));
  if (!areAlike) return (before ?? null) === (after ?? null) ? [] : [path || "/"];
  const [was, is] = [before, after].map((value) => new Map(Object.entries(value as object)));
  return [...new Set([...(was?.keys() ?? []), ...(is?.keys() ?? [])])].flatMap((key) =>
    changes(was?.get(key), is?.get(key), path + pointerOf([key])),
  );
}

function mutationOf(before: Settings, after: unknown): string | undefined {
  const paths = changes(before, after);
  const more = paths.length > MOST_CHANGES_NAMED ? ` and ${paths.length - MOST_CHANGES_NAMED} more` : "";
  return paths.length > 0
    ? `the policy would change ${paths.slice(0, MOST_CHANGES_NAMED).join(", ")}${more}`
    : undefined;
}

/** Each sort of remark has a stable path of its own, so that a warning in a baseline does not hide a later rejection. */
export function remarksOn(reply: PolicyReply, about: RequestFacts): Remark[] {
  const remarks: Remark[] = [];
  const add = (stablePath: string, severity: Severity, text: string, help = ""): void => {
    const message = shortened(about.redacted(text).trim(), LONGEST_MESSAGE).replace(/\s*\n\s*/g, " ");
    remarks.push({ severity, message, help, stablePath });
  };
  const atMostWarning = about.severity === "info" ? "info" : "warning";
  if (!reply.accepted) {
    const message = reply.message?.trim() || "the policy rejects it, and gives no reason";
    const isAboutNamespace = about.isNamespaceAssumed && message.includes(DEFAULT_NAMESPACE);
    if (about.missing) {
      const help = `check it with what the policy reads: the input has no ${about.redacted(about.missing)}, and the cluster may`;
      add(REJECTION, atMostWarning, message, shortened(help, LONGEST_MESSAGE));
    } else if (isAboutNamespace)
      add(REJECTION, about.severity, message, `name its namespace, unless it is "${DEFAULT_NAMESPACE}"`);
    else add(REJECTION, about.severity, message);
  }
  const warnings = [...new Set(reply.warnings)].filter((warning) => warning.trim() !== "");
  for (const warning of warnings.slice(0, MOST_WARNINGS)) add("(warning)", atMostWarning, warning);
  if (warnings.length > MOST_WARNINGS)
    add("(warning)", atMostWarning, `the policy has ${warnings.length - MOST_WARNINGS} more warnings`);
  const mutation = reply.accepted && isMap(reply.mutated_object) && mutationOf(about.sent(), reply.mutated_object);
  if (mutation) add("(mutation)", "info", mutation, "write the change into the file, or leave it to admission");
  return remarks;
}
