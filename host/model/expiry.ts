/** Reads when an ignore ends. */

const MOMENT = /^(\d{4}-\d\d-\d\d)(?:T\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d))?$/;

/** Gives the milliseconds of a time in RFC 3339, or of the start of a date in UTC, or else NaN. */
export function momentOf(text: string): number {
  const [, day = ""] = MOMENT.exec(text) ?? [];
  // JavaScript would take 30 February for a day in March.
  return day && new Date(day).toJSON()?.startsWith(day) ? Date.parse(text) : Number.NaN;
}

export function isMoment(value: unknown): value is string {
  return typeof value === "string" && !Number.isNaN(momentOf(value));
}

/** An ignore whose end cannot be read hides nothing, as in Trivy and Kubescape. */
export function isInForce({ expires }: { expires?: string }): boolean {
  return expires === undefined || Date.now() < momentOf(expires);
}
