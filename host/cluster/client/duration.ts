const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const PART = /(\d+(?:\.\d+)?)(ms|s|m|h)/g;

/** Returns the milliseconds in `90`, `90s` or `1m30s`, as kubectl takes them. */
export function parseDuration(text: string): number | undefined {
  const spelt = /\d$/.test(text) && !/[a-z]/.test(text) ? `${text}s` : text;
  if (spelt === "" || spelt.replace(PART, "") !== "") return undefined;
  const parts = [...spelt.matchAll(PART)].map(([, count, unit = ""]) => Number(count) * (UNIT_MS[unit] ?? 0));
  return Math.ceil(parts.reduce((sum, part) => sum + part, 0));
}

export function formatDuration(milliseconds: number): string {
  return milliseconds % 60_000 === 0 && milliseconds > 0 ? `${milliseconds / 60_000}m` : `${milliseconds / 1000}s`;
}
