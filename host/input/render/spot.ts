import { isMap } from "../../config/settings.ts";
import type { Span } from "../../runtime/checker.ts";
import type { SourceText } from "../source-text.ts";

export type Key = string | number;

/** One document of a source file. */
export interface Fragment {
  path: string;
  text: SourceText;
  value: unknown;
  /** Its bytes, or the string that holds it and which of that string's documents it is. */
  at: Span | { holder: Spot; index: number };
}

/** As Go folds the keys of JSON. */
function folded(key: string): string {
  return key.toUpperCase().toLowerCase();
}

/** A value in a source file that knows the way to itself. One that is not written has the value undefined. */
export class Spot {
  constructor(
    readonly fragment: Fragment,
    readonly keys: Key[] = [],
    readonly value: unknown = keys.length === 0 ? fragment.value : undefined,
  ) {}

  /** Empty unless it is a string. */
  get text(): string {
    return typeof this.value === "string" ? this.value : "";
  }

  get(key: Key): Spot {
    return new Spot(this.fragment, [...this.keys, key], childOf(this.value, key));
  }

  items(): Spot[] {
    return Array.isArray(this.value) ? this.value.map((_, index) => this.get(index)) : [];
  }

  /** What is written at a path such as `patches[].path`. Kustomize reads its fields in any letter case, and so does this. */
  select(path: string): Spot[] {
    let spots: Spot[] = [this];
    for (const step of path.split(".")) {
      const name = folded(step.replace("[]", ""));
      spots = spots.flatMap((spot) =>
        Object.keys(isMap(spot.value) ? spot.value : {}).flatMap((key) =>
          folded(key) === name ? [spot.get(key)] : [],
        ),
      );
      if (step.endsWith("[]")) spots = spots.flatMap((spot) => spot.items());
    }
    return spots.filter(({ value }) => value !== null);
  }

  field(path: string): Spot {
    return this.select(path).at(-1) ?? new Spot(this.fragment, [...this.keys, path]);
  }
}

export function childOf(value: unknown, key: Key): unknown {
  const isThere = typeof value === "object" && value !== null && Object.hasOwn(value, key);
  return isThere ? (value as Record<Key, unknown>)[key] : undefined;
}
