/** All that the host says about a pattern or rule. A `reason` means that it cannot tell, and never quotes a value. */
export type Answer = { holds: true } | { holds: false; message?: string } | { reason: string };
