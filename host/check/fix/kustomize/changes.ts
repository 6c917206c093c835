/** What an edit did to an object, in a form that its source and its renderings can share. */
import { isMap } from "../../../config/settings.ts";

/** Items go by their names, since a patch may reorder them. Empty values are left out, since it may fill them. */
function countLeaves(value: unknown, path: string, step: 1 | -1, counts: Map<string, number>): void {
  if (Array.isArray(value)) {
    for (const item of value) countLeaves(item, `${path}[${JSON.stringify(item?.name ?? "")}]`, step, counts);
  } else if (isMap(value)) {
    for (const [key, inner] of Object.entries(value)) countLeaves(inner, path + JSON.stringify(key), step, counts);
  } else if (value !== null && value !== undefined) {
    const leaf = `${path}=${JSON.stringify(value)}`;
    counts.set(leaf, (counts.get(leaf) ?? 0) + step);
  }
}

/** The values that came and went, or "" if none did. */
export function changeBetween(before: unknown, after: unknown): string {
  const counts = new Map<string, number>();
  countLeaves(before, "", -1, counts);
  countLeaves(after, "", 1, counts);
  return [...counts]
    .flatMap(([leaf, count]) => (count === 0 ? [] : `${count} ${leaf}`))
    .sort()
    .join("\n");
}
