/** From the files that were found to the sets to check: the plain files as one, and each rendering as another. */

import type { InputError, Skipped } from "../check/results.ts";
import type { ChartValues, ValueSet } from "../config/charts.ts";
import { UserError } from "../errors.ts";
import type { Progress } from "../report/progress.ts";
import type { PolicyModule } from "../runtime/module.ts";
import { fileInput } from "./file-input.ts";
import type { FoundFile } from "./find.ts";
import type { IgnoreList } from "./ignores.ts";
import type { InputSet } from "./inputs.ts";
import { findMarkers } from "./markers.ts";

/** What Helm would learn from the cluster that it installs into. */
export interface Destination {
  namespace?: string;
  /** As in `.Capabilities.APIVersions`. */
  apiVersions: string[];
}

export interface RenderChoices {
  renders: boolean;
  allowsRemote: boolean;
  allowsPlugins: boolean;
  /** From --values and --set. It replaces the sets in `charts`. */
  flagValues?: ValueSet;
  charts: ChartValues;
  /** The target, by which charts choose their API versions. */
  kubernetesVersion?: string;
  destination?: Destination;
}

export interface GatherOptions extends RenderChoices {
  excludes: IgnoreList[];
  /** Reads the sources of charts and kustomizations, and knows their secrets. */
  module: PolicyModule;
  progress?: Progress;
}

export interface Gathered {
  /** Every file that the paths came to. */
  found: string[];
  sets: InputSet[];
  errors: InputError[];
  skipped: Skipped[];
  /** How many files were rendered or skipped, and so are in no set. */
  files: number;
  /** Whether the user named a file that is only a part of something, so that finding no object is no mistake. */
  mayBeEmpty: boolean;
}

export const VALUES_WITHOUT_CHART = "--values and --set are for Helm charts, and the input has none to render";

export async function gatherSets(files: FoundFile[], options: GatherOptions): Promise<Gathered> {
  const found = files.map(({ path }) => path);
  const markers = findMarkers(files);
  const mayNameValues = options.charts.size > 0 && files.some(({ isNamed }) => isNamed);
  if (markers.length > 0 || mayNameValues) {
    const { renderSets } = await import("./render/render.ts");
    return { found, ...(await renderSets(files, markers, options)) };
  }
  if (options.flagValues) throw new UserError(VALUES_WITHOUT_CHART);
  return { found, sets: [files.map(fileInput)], errors: [], skipped: [], files: 0, mayBeEmpty: false };
}
