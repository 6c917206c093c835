/** Finds what a kustomization takes from elsewhere, so that Kustomize itself needs no network. */

import { join, resolve } from "node:path";
import type { Config } from "../../config/config.ts";
import type { SourceNode } from "../../document/node.ts";
import type { Omission } from "../../model/deployment.ts";
import type { RenderContext } from "../../render/plan.ts";
import { isMap } from "../../util/values.ts";
import { typeOf, type Workspace } from "../../workspace/workspace.ts";
import { loadChart } from "../helm/chart.ts";
import { hasRemoteSchema } from "../helm/local-schemas.ts";
import { redactedUrl } from "../programs/redact.ts";
import type { Kustomization } from "./kustomization.ts";
import { fault, remote, unfetched } from "./obstacles.ts";
import { parseRemoteBase, type RemoteBase } from "./remote-base.ts";

/** Kustomize hands these to Helm as arguments of their own. */
const ARGUMENTS = ["name", "releaseName", "nameTemplate", "namespace", "version", "kubeVersion", "apiVersions[]"];

type FetchedEntry = { root: string; path: string } | { omission: Omission };

export async function fetchEntry(
  written: string,
  isFile: boolean,
  config: Config,
  context: RenderContext,
): Promise<FetchedEntry> {
  const attempt = async ({ address, subfolder, otherwise }: RemoteBase): Promise<FetchedEntry> => {
    const fetched = await context.remote.fetch(address, config);
    if ("path" in fetched) return { root: fetched.path, path: join(fetched.path, subfolder) };
    const second = otherwise && (await attempt(otherwise));
    return second && "path" in second ? second : fetched;
  };
  const base = isFile ? { address: { type: "file", url: written } as const, subfolder: "" } : parseRemoteBase(written);
  const refused: Omission = { cause: "its kustomization is broken", remedy: "mend the address", isFault: true };
  const fetched = base ? await attempt(base) : { omission: refused };
  if ("path" in fetched) return fetched;
  // The entry says more than the address of its repository.
  const { detail = "" } = fetched.omission;
  return { omission: { ...fetched.omission, detail: /\s/.test(detail) ? detail : redactedUrl(written) } };
}

/** Puts the chart of an entry of `helmCharts` where Kustomize looks before it would pull it. */
export async function placeChart(
  node: Kustomization,
  entry: SourceNode,
  files: Workspace,
  config: Config,
  context: RenderContext,
): Promise<unknown> {
  const [name, url, version] = [entry.field("name").text, entry.field("repo").text, entry.field("version").text];
  const flag = ARGUMENTS.flatMap((field) => entry.select(field)).find(({ text }) => text.startsWith("-"));
  if (flag) return node.obstacles.push(fault(flag, "Helm would take this for a flag", "mend it", entry));

  const home = resolve(node.folder, node.root?.field("helmGlobals.chartHome").text || "charts");
  const vendored = join(home, url && version ? `${name}-${version}` : "", name);
  const isVendored = typeOf(files, vendored) === "folder";
  if (!isVendored && !url)
    return node.obstacles.push(fault(entry, `there is no chart "${name}"`, "add it, or give its repo", entry));
  const chart = isVendored
    ? { path: files.realPath(vendored) }
    : await context.remote.fetch({ type: "chart", url, name, version }, config);
  if ("omission" in chart) return node.obstacles.push(unfetched(entry, chart.omission, entry));

  // Two entries may name two versions of one chart.
  const alias = isVendored ? name : `${name}-${entry.keys.at(-1)}`;
  const kept = Object.entries(isMap(entry.value) ? entry.value : {}).filter(
    ([key]) => !/^(?:name|repo|version)$/i.test(key),
  );
  if (!isVendored) node.rewrites.set(entry, { ...Object.fromEntries(kept), name: alias });
  node.links.push([isVendored ? vendored : join(home, alias), chart.path]);
  node.charts.push(chart.path);
  if (hasRemoteSchema(await loadChart(chart.path, context)))
    node.obstacles.push(remote(entry, "the chart's schema refers to a remote one", entry));
  return undefined;
}
