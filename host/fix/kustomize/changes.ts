/** Describes what an edit did to an object, in a form that its source and its renderings can share. */
import { isMap, isSameJson } from "../../util/values.ts";

interface Leaf {
  /** This joins its keys, each in quotes. */
  field: string;
  /** This also has the names of the items on the way, since a patch may reorder them. */
  path: string;
  value: unknown;
}

function* leavesOf(value: unknown, field = "", path = ""): Generator<Leaf> {
  if (Array.isArray(value)) {
    for (const item of value) yield* leavesOf(item, field, `${path}[${JSON.stringify(item?.name ?? "")}]`);
  } else if (isMap(value)) {
    for (const [key, inner] of Object.entries(value)) {
      // A directive of a patch, such as $patch, acts on the map that holds it.
      const step = JSON.stringify(key);
      yield* leavesOf(inner, key.startsWith("$") ? field : field + step, path + step);
    }
  } else if (value !== undefined) yield { field, path, value };
}

/** Empty values are left out unless asked for, since a patch may fill them. */
function differences(before: unknown, after: unknown, countsNull = false): [string, Leaf & { count: number }][] {
  const counts = new Map<string, Leaf & { count: number }>();
  for (const [step, side] of [before, after].entries()) {
    for (const leaf of leavesOf(side)) {
      const key = `${leaf.path}=${JSON.stringify(leaf.value)}`;
      if (countsNull || leaf.value !== null)
        counts.set(key, { ...leaf, count: (counts.get(key)?.count ?? 0) + (step ? 1 : -1) });
    }
  }
  return [...counts].filter(([, { count }]) => count !== 0);
}

/** Gives the environment variables that are set once, in their order. */
function variablesOf(value: unknown): string[] {
  const paths = [...leavesOf(value)].flatMap(({ field, path }) => (field.endsWith('"env""name"') ? path : []));
  return paths.filter((path) => paths.indexOf(path) === paths.lastIndexOf(path));
}

/** A patch that counts the items of `env` puts its own elsewhere once one has gone, and `$(NAME)` looks only upwards. */
function isReordered(before: unknown, after: unknown): boolean {
  const [earlier, later] = [variablesOf(before), variablesOf(after)];
  const kept = later.filter((path) => earlier.includes(path));
  return earlier.filter((path) => later.includes(path)).some((path, index) => path !== kept[index]);
}

/** Lists the values that came and went, and gives "" if none did. */
export function changeBetween(before: unknown, after: unknown): string {
  const lines = differences(before, after).map(([leaf, { count }]) => `${count} ${leaf}`);
  return [...lines.sort(), ...(isReordered(before, after) ? ["reordered"] : [])].join("\n");
}

export function fieldsChanged(before: unknown, after: unknown, countsNull = false): string[] {
  if (isSameJson(before, after)) return [];
  return differences(before, after, countsNull).map(([, { field }]) => field);
}
