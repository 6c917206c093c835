/** Does what Kubewarden does between an admission request and a policy. */
import { causeOf, UserError } from "../errors.ts";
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

/** Why the policy refuses the settings, if it does. */
export function settingsComplaint(guest: WapcGuest, settings: unknown): string | undefined {
  try {
    const { valid, message } = JSON.parse(guest.call("validate_settings", JSON.stringify(settings)));
    return valid === true ? undefined : (message ?? "the policy gives no reason");
  } catch (error) {
    throw new UserError(`the policy failed to check its settings: ${causeOf(error)}`);
  }
}

async function patchBetween(before: unknown, after: unknown): Promise<Pick<AdmissionResponse, "patchType" | "patch">> {
  const operations = (await import("rfc6902")).createPatch(before, after);
  return operations.length > 0
    ? { patchType: "JSONPatch", patch: Buffer.from(JSON.stringify(operations)).toString("base64") }
    : {};
}

/** A trap or an unreadable reply is a denial with code 500, as in Kubewarden. */
export async function admit(
  guest: WapcGuest,
  request: AdmissionRequest,
  settings: unknown,
): Promise<AdmissionResponse> {
  const uid = request.uid ?? "";
  try {
    const reply = JSON.parse(guest.call("validate", JSON.stringify({ request, settings })));
    if (typeof reply?.accepted !== "boolean") throw new Error('the reply has no "accepted"');
    const [message, code] = [reply.message ?? undefined, reply.code ?? undefined];
    return {
      uid,
      allowed: reply.accepted,
      status: message !== undefined || code !== undefined ? { message, code } : undefined,
      warnings: reply.warnings ?? undefined,
      auditAnnotations: reply.audit_annotations ?? undefined,
      ...(reply.mutated_object && (await patchBetween(request.object, reply.mutated_object))),
    };
  } catch (error) {
    return {
      uid,
      allowed: false,
      status: { message: `internal server error: Guest call failure: ${causeOf(error)}`, code: 500 },
    };
  }
}
