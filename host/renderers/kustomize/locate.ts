/** Chooses, among all that wrote into an object, the place to mend a finding. */

import { isDeepStrictEqual } from "node:util";
import type { ImagePart } from "../../model/catalogue.ts";
import type { Highlight } from "../../render/derived.ts";
import type { PathStep } from "../../render/field-path.ts";
import type { Lineage } from "./lineage.ts";
import { halfOf, type Writing } from "./writers.ts";

function writingsAt({ writers }: Lineage, fieldPath: PathStep[], part: ImagePart): Writing[] {
  return writers.flatMap((writer) => writer(fieldPath, part) ?? []);
}

/** The last to write this very value. A map or list that several have added to belongs to the first. */
function locateValue(lineage: Lineage, fieldPath: PathStep[], part: ImagePart): Highlight | undefined {
  const { key, value } = fieldPath.at(-1) ?? { value: {} };
  const writings = writingsAt(lineage, fieldPath, part).filter(
    (each) => each.depth === fieldPath.length && each.value !== null,
  );
  const last = (fits: (written: unknown) => boolean) => writings.findLast((writing) => fits(writing.value));
  const same = last((written) => isDeepStrictEqual(written, value));
  if (typeof value === "object") return same ?? writings[0];
  if (typeof value !== "string") return same;
  if (key === "image") return last((written) => halfOf(String(written), part) === halfOf(value, part));
  // A name may since have got a prefix or a hash, and Kustomize trims a patch and so the block that ends it.
  const isPart = (written: unknown): boolean =>
    typeof written === "string" && written.trim() !== "" && value.includes(written.trim());
  return same ?? last(isPart);
}

/** The patch that took the field away; else the nearest parent, where its container or object was first written. */
function locateGap(
  lineage: Lineage,
  fieldPath: PathStep[],
  present: PathStep[],
  part: ImagePart,
): Highlight | undefined {
  const below = writingsAt(lineage, fieldPath, part).filter(
    ({ depth, form }) => depth > present.length && form !== "settings",
  );
  const removal = below.at(-1);
  if (removal?.value === null && below.some(({ depth, value }) => depth === fieldPath.length && value !== null))
    return removal;
  const itemDepth = present.findLastIndex(({ listLength }) => listLength !== undefined) + 1;
  const parent = writingsAt(lineage, present, part).find(({ depth, value }) => depth >= itemDepth && value !== null);
  return parent && { ...parent, isKey: true };
}

/** Undefined where no source can be shown to have written it. */
export function locate(lineage: Lineage, fieldPath: PathStep[], part: ImagePart): Highlight | undefined {
  const present = fieldPath.filter(({ value }) => value !== undefined);
  const mark =
    present.length === fieldPath.length
      ? locateValue(lineage, fieldPath, part)
      : locateGap(lineage, fieldPath, present, part);
  return mark ?? (lineage.isGenerated ? { node: lineage.origin, form: "settings" } : undefined);
}
