/** Does what Kubewarden does between an admission request and a policy. */

import { createRequire } from "node:module";
import { causeOf, UserError } from "../util/errors.ts";
import { isMap } from "../util/values.ts";
import { LimitError } from "./limits.ts";
import type { WapcGuest } from "./wapc.ts";

export interface AdmissionRequest {
  uid?: string;
  object?: unknown;
}

export interface AdmissionResponse {
  uid: string;
  allowed: boolean;
  status?: { message?: string; code?: number };
  warnings?: string[];
  auditAnnotations?: Record<string, string>;
  patchType?: "JSONPatch";
  patch?: string;
}

export interface PolicyReply {
  accepted: boolean;
  message?: string;
  code?: number;
  warnings?: string[];
  audit_annotations?: Record<string, string>;
  mutated_object?: unknown;
}

const isText = (value: unknown): boolean => typeof value === "string";

const OPTIONAL_FIELDS: Record<string, (value: unknown) => boolean> = {
  message: isText,
  code: (value) => Number.isInteger(value) && (value as number) >= 0 && (value as number) <= 0xffff,
  warnings: (value) => Array.isArray(value) && value.every(isText),
  audit_annotations: (value) => isMap(value) && Object.values(value).every(isText),
  mutated_object: () => true,
};

function parsedReply(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    throw new Error("the reply is not JSON");
  }
}

/** Says why the policy refuses the settings, if it does. Throws if the policy fails. */
export function settingsVerdict(guest: WapcGuest, settings: unknown): string | undefined {
  const { valid, message } = parsedReply(guest.call("validate_settings", JSON.stringify(settings)));
  return valid === true ? undefined : (typeof message === "string" && message) || "the policy gives no reason";
}

/** Works as `settingsVerdict` does, but words a failure for the user. */
export function settingsComplaint(guest: WapcGuest, settings: unknown): string | undefined {
  try {
    return settingsVerdict(guest, settings);
  } catch (error) {
    throw new UserError(`the policy failed to check its settings: ${causeOf(error)}`);
  }
}

/** Throws if the policy fails, or gives a reply that Kubewarden could not read. */
export function replyTo(guest: WapcGuest, payload: string): PolicyReply {
  const written = parsedReply(guest.call("validate", payload));
  if (typeof written.accepted !== "boolean") throw new Error('the reply has no "accepted"');
  const fields = Object.entries(OPTIONAL_FIELDS).map(([key, fits]) => {
    const value = written[key] ?? undefined;
    if (value !== undefined && !fits(value)) throw new Error(`the reply's "${key}" has the wrong type`);
    return [key, value];
  });
  return { accepted: written.accepted, ...Object.fromEntries(fields) };
}

function patchBetween(before: unknown, after: unknown): Pick<AdmissionResponse, "patchType" | "patch"> {
  const operations = (createRequire(import.meta.url)("rfc6902") as typeof import("rfc6902")).createPatch(before, after);
  return operations.length > 0
    ? { patchType: "JSONPatch", patch: Buffer.from(JSON.stringify(operations)).toString("base64") }
    : {};
}

/** A trap or an unreadable reply is a denial with code 500, as in Kubewarden. Passing one of our limits throws. */
export async function admit(
  guest: WapcGuest,
  request: AdmissionRequest,
  settings: unknown,
): Promise<AdmissionResponse> {
  const uid = request.uid ?? "";
  try {
    const reply = replyTo(guest, JSON.stringify({ request, settings }));
    const { message, code } = reply;
    return {
      uid,
      allowed: reply.accepted,
      status: message !== undefined || code !== undefined ? { message, code } : undefined,
      warnings: reply.warnings,
      auditAnnotations: reply.audit_annotations,
      ...(reply.mutated_object ? patchBetween(request.object, reply.mutated_object) : {}),
    };
  } catch (error) {
    if (error instanceof LimitError) throw error;
    const message = `internal server error: Guest call failure: ${causeOf(error)}`;
    return { uid, allowed: false, status: { message, code: 500 } };
  }
}
