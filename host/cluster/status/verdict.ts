export interface Verdict {
  /** Unknown means that only the object's metadata could be read. */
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
