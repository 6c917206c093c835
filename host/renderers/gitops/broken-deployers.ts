/** Finds deployers whose files cannot be parsed. One of those may deploy anything, so it concerns every part of a repository. */

import type { Unrendered } from "../../model/deployment.ts";
import type { InputError } from "../../model/results.ts";
import { holdsDeployers } from "../../render/markers.ts";
import type { RenderContext } from "../../render/plan.ts";

export async function errorInDeployers(file: string, context: RenderContext): Promise<InputError | undefined> {
  const { workspace, sources } = context;
  return holdsDeployers(workspace, file) ? (await sources.read(workspace.realPath(file))).error : undefined;
}

export async function owedToBrokenDeployers(unrendered: Unrendered[], context: RenderContext): Promise<Unrendered[]> {
  const errors = await Promise.all(unrendered.map(({ file, isFault }) => isFault && errorInDeployers(file, context)));
  // A chart's template cannot be parsed either, so the file's error has to be the very cause.
  return unrendered.filter(({ detail }, index) => errors[index] && errors[index].message === detail);
}
