/**
 * This is all that the host says about a pattern or rule. A `reason` means that it cannot tell. A `failure` says why
 * the rule fails as it runs, and `absent` which field it missed. None of them ever quotes a value.
 */
export type Answer =
  | { holds: true }
  | { holds: false; message?: string; failure?: string; absent?: string }
  | { reason: string; isInvalid?: true };
