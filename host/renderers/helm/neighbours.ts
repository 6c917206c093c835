/** Finds a dependency among the other charts of a Git checkout, which is how a repository of charts holds its own. */

import { join } from "node:path";
import { CHART_FILE } from "../../config/charts.ts";
import { childOf } from "../../document/node.ts";
import type { RenderContext } from "../../render/plan.ts";
import { orElse } from "../../util/errors.ts";
import { flatMapAsync } from "../../util/lists.ts";
import { getOrSet } from "../../util/once.ts";
import { listAt } from "../../util/values.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export interface Neighbour {
  folder: string;
  name: unknown;
  version: string;
}

const neighbours = new WeakMap<RenderContext["sources"], Map<string, Promise<Neighbour[]>>>();

function chartFoldersIn(workspace: Workspace, folder: string): string[] {
  const entries = orElse(() => workspace.list(folder), []);
  if (entries.some(({ name }) => name === CHART_FILE)) return [folder];
  return entries
    .filter(({ name, type }) => type === "folder" && !name.startsWith(".") && name !== "node_modules")
    .flatMap(({ name }) => chartFoldersIn(workspace, join(folder, name)));
}

export function chartsInCheckout(root: string, { workspace, sources }: RenderContext): Promise<Neighbour[]> {
  const describe = async (folder: string): Promise<Neighbour[]> => {
    const description = (await sources.read(join(folder, CHART_FILE))).documents[0]?.value;
    const name = childOf(description, "name");
    // A chart that wraps another often takes its name and its version.
    const isWrapper = listAt(description, "dependencies").some((each) => childOf(each, "name") === name);
    return isWrapper ? [] : [{ folder, name, version: String(childOf(description, "version")) }];
  };
  const byRoot = getOrSet(neighbours, sources, () => new Map<string, Promise<Neighbour[]>>());
  return getOrSet(byRoot, root, () => flatMapAsync(chartFoldersIn(workspace, root), describe));
}
