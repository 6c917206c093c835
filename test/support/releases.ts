/** Renders a chart as a release, in this process. */
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { emptyConfig } from "../../host/config/config.ts";
import type { DeployedRelease, ReleaseOutput } from "../../host/renderers/helm/deployed.ts";
import { renderRelease } from "../../host/renderers/helm/release.ts";
import { Disk } from "../../host/system/disk.ts";
import { valueAt } from "../../host/util/values.ts";
import { folderWith } from "./cli.ts";
import { pipelineOver } from "./pipeline.ts";
import { chartFile, type Files } from "./rendering.ts";

export function releaseOf(chart: string, given: Partial<DeployedRelease> = {}): DeployedRelease {
  const flags = { lacksValues: false, skipsCrds: false, skipsSchema: false };
  const lists = { unknowns: [], apiVersions: [] };
  return { chart, name: "shop", namespace: "prod", values: {}, config: emptyConfig(), ...flags, ...lists, ...given };
}

export function diskContext() {
  return pipelineOver(new Disk()).renderContext([]);
}

/** Gives the folder of a chart named web, in a repository of its own. Its neighbours' paths start with `../`. */
export function chartWith(files: Files) {
  const entries = Object.entries({ "Chart.yaml": chartFile("web"), "../.git/HEAD": "", ...files });
  const root = folderWith(Object.fromEntries(entries.map(([path, text]) => [join("web", path), text])));
  return join(realpathSync(root), "web");
}

export function install(files: Files, given: Partial<DeployedRelease> = {}, context = diskContext()) {
  return renderRelease(releaseOf(chartWith(files), given), context);
}

export function configMap(name: string, data = "{}") {
  return `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata: ${data}\n`;
}

export function namesOf({ objects = [] }: Pick<ReleaseOutput, "objects">) {
  return objects.map(({ value }) => valueAt(value, "metadata.name"));
}
