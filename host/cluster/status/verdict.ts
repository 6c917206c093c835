export interface Verdict {
  /** Unknown means that the object's status is missing, is not understood or could not be read. */
  status: "Current" | "InProgress" | "Failed" | "Terminating" | "Unknown";
  reason?: string;
}

export const CURRENT: Verdict = { status: "Current" };

export function inProgress(reason: string): Verdict {
  return { status: "InProgress", reason };
}

export function failed(reason: string): Verdict {
  return { status: "Failed", reason };
}

export function unknown(reason: string): Verdict {
  return { status: "Unknown", reason };
}

const WORST_FIRST: Verdict["status"][] = ["Failed", "Terminating", "InProgress", "Unknown", "Current"];

export function worstOf(verdicts: (Verdict | undefined)[]): Verdict | undefined {
  return WORST_FIRST.map((status) => verdicts.find((verdict) => verdict?.status === status)).find(Boolean);
}
