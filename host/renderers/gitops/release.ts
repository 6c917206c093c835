/** Renders a chart for a deployer, into objects whose findings lead to its values or else to the deployer. */

import { join } from "node:path";
import { CHART_FILE } from "../../config/charts.ts";
import type { Key, SourceNode } from "../../document/node.ts";
import type { KeyTree } from "../../model/deployment.ts";
import { derived, nodeAt, type Supplier, UNKNOWN, writtenAs } from "../../render/derived.ts";
import { fieldPathOf } from "../../render/field-path.ts";
import { mentionsDeployers } from "../../render/markers.ts";
import { nameOf, type RenderedObject } from "../../render/objects.ts";
import { pointerOf } from "../../util/json-pointer.ts";
import type { Settings } from "../../util/values.ts";
import type { Artifact } from "../../workspace/artifact.ts";
import { isInCrdsFolder, loadChart, withSubcharts } from "../helm/chart.ts";
import { withDependencies } from "../helm/dependencies.ts";
import type { DeployedRelease, ReleaseObject } from "../helm/deployed.ts";
import { renderRelease } from "../helm/release.ts";
import type { Blocked, Deployed, Site } from "./controller.ts";
import { copiedFrom } from "./copies.ts";
import { isClusterWide, withMetadata } from "./metadata.ts";
import type { Values } from "./values.ts";

export interface Installation
  extends Pick<DeployedRelease, "chart" | "root" | "name" | "namespace" | "skipsCrds" | "skipsSchema" | "isOffline"> {
  values: Values;
  defaults?: Values;
  /** This source holds the chart, unless it was fetched as one. */
  files?: Artifact;
  /** The chart lies in the user's own repository. */
  isOwn: boolean;
  /** This node of the deployer names the chart. */
  at: SourceNode;
}

export interface Installed {
  objects?: RenderedObject[];
  blocked: Blocked[];
  charts: string[];
  knownValues?: KeyTree;
  asksAbout(apiVersion: string): boolean;
}

export function chartFileOf(chart: string): string {
  return join(chart, CHART_FILE);
}

/** Says whether the user asked about a file of the chart, or of one that it depends on. */
export async function isChartAsked(
  { chart, root, files }: Pick<Installation, "chart" | "root" | "files">,
  site: Site,
): Promise<boolean> {
  const context = { ...site.context, artifact: files };
  if (context.scope.hasAskedIn(chart)) return true;
  const whole = await withDependencies(await loadChart(chart, context), site.config, context, root);
  return withSubcharts(whole).some(({ path, absence }) => !absence && context.scope.hasAskedIn(path));
}

/** `written` are the documents of values that the user can change. */
function supplierOf(
  object: ReleaseObject,
  { values, defaults, isOwn }: Installation,
  deployer: Deployed,
  written: SourceNode[],
  { context }: Site,
): Supplier {
  const isDeployer = mentionsDeployers(Buffer.from(nameOf(object.value).apiVersion));
  return (keys, part) => {
    const copied = isDeployer && copiedFrom(written, object.value, keys, context.sources);
    if (copied) return { node: copied, form: "object" };
    const source = object.sourceOf(fieldPathOf(object.value, pointerOf(keys)), part);
    if ("isUnknown" in source) return UNKNOWN;
    const { given, template } = source;
    const node = given && (given.layer === "values" ? values : defaults)?.nodeAt(given.keys);
    const found = node && writtenAs({ node, isKey: given.isKey, form: "object" }, part);
    if (found === UNKNOWN) return found;
    if (found) return { ...found, template };
    const release = writtenAs({ node: nodeAt(deployer.node, ["metadata", "name"]), form: "object" });
    if (release === undefined || release === UNKNOWN) return { node: deployer.node, form: "object", template };
    // A chart of releases is no place to mend what another chart of the same repository spells out.
    const isPrinted = deployer.delivery?.isFromChart || (release.place ?? release.template) !== undefined;
    return isOwn && isPrinted ? { ...release, template: undefined, place: template } : { ...release, template };
  };
}

export async function install(installation: Installation, deployer: Deployed, site: Site): Promise<Installed> {
  const { values, defaults, at, files, isOwn, ...rest } = installation;
  const own = isOwn && !defaults ? (await site.context.sources.read(join(rest.chart, "values.yaml"))).documents : [];
  const written = [...own, ...(defaults?.documents ?? []), ...values.documents];
  const unknowns = [...values.unknowns, ...(defaults?.unknowns ?? [])];
  const release: DeployedRelease = {
    ...{ ...rest, values: values.merged, defaults: defaults?.merged as Settings | undefined, unknowns },
    lacksValues: values.lacking !== undefined,
    apiVersions: site.apiVersions(),
    config: site.config,
  };
  const { objects, omissions, ...output } = await renderRelease(release, { ...site.context, artifact: files });
  const secrets = [...deployer.secrets, ...values.secrets];
  const renderedOf = (object: ReleaseObject): RenderedObject => {
    const { kind, name } = nameOf(object.value);
    const text = unknowns.length > 0 ? JSON.stringify(object.value) : "";
    const held = unknowns.filter((unknown) => text.includes(unknown));
    return {
      node: derived(object.value, deployer.node, supplierOf(object, installation, deployer, written, site)),
      repeating: object.repeating,
      identity: JSON.stringify([deployer.identity, deployer.name.name, object.template, kind, name]),
      ...{ affixes: [], shapedBy: [], isTemplated: true, unknowns: held, secrets },
      delivery: {
        isFromChart: true,
        isChartCrd: isInCrdsFolder(object.template),
        isFinal: held.length === 0,
        rendering: JSON.stringify([deployer.identity, deployer.name]),
      },
    };
  };
  const blame = (keys?: Key[]): SourceNode => (keys && values.nodeAt(keys)) ?? at;
  return {
    objects: objects?.filter(({ isTest }) => !isTest).map(renderedOf),
    blocked: omissions.map(({ keys, ...omission }) => ({ ...omission, at: blame(keys) })),
    ...output,
  };
}

/** Gives each object that names no namespace the one that it is installed into. */
export function inNamespace(objects: RenderedObject[], namespace: string, site: Site): RenderedObject[] {
  const definitions = objects.filter(({ node }) => node.get("kind").text === "CustomResourceDefinition");
  return objects.map((object) => {
    const isPlaced =
      namespace === "" || nameOf(object.node.value).namespace !== "" || isClusterWide(object, definitions, site);
    return isPlaced ? object : withMetadata(object, { namespace });
  });
}
