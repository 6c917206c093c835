/** Renders a chart for a deployer, into objects whose findings lead to its values or else to the deployer. */

import { join } from "node:path";
import { CHART_FILE } from "../../config/charts.ts";
import type { Key, SourceNode } from "../../document/node.ts";
import type { KeyTree } from "../../model/deployment.ts";
import { derived, nodeAt, type Supplier, UNKNOWN, writtenAs } from "../../render/derived.ts";
import { fieldPathOf } from "../../render/field-path.ts";
import { nameOf, type RenderedObject } from "../../render/objects.ts";
import { pointerOf } from "../../util/json-pointer.ts";
import type { Settings } from "../../util/values.ts";
import type { DeployedRelease, ReleaseObject } from "../helm/deployed.ts";
import { renderRelease } from "../helm/release.ts";
import type { Blocked, Deployed, Site } from "./controller.ts";
import { isClusterWide, withMetadata } from "./metadata.ts";
import type { Values } from "./values.ts";

export interface Installation
  extends Pick<DeployedRelease, "chart" | "name" | "namespace" | "skipsCrds" | "skipsSchema"> {
  values: Values;
  defaults?: Values;
  /** This node of the deployer names the chart. */
  at: SourceNode;
}

export interface Installed {
  objects?: RenderedObject[];
  blocked: Blocked[];
  knownValues?: KeyTree;
  asksAbout(apiVersion: string): boolean;
}

export function chartFileOf(chart: string): string {
  return join(chart, CHART_FILE);
}

function supplierOf(object: ReleaseObject, { values, defaults }: Installation, deployer: Deployed): Supplier {
  return (keys, part) => {
    const source = object.sourceOf(fieldPathOf(object.value, pointerOf(keys)), part);
    if ("isUnknown" in source) return UNKNOWN;
    const { given, template } = source;
    const node = given && (given.layer === "values" ? values : defaults)?.nodeAt(given.keys);
    const written = node && writtenAs({ node, isKey: given.isKey, form: "object" }, part);
    if (written === UNKNOWN) return written;
    return { ...(written ?? { node: nodeAt(deployer.node, ["metadata", "name"]), form: "object" }), template };
  };
}

export async function install(installation: Installation, deployer: Deployed, site: Site): Promise<Installed> {
  const { values, defaults, at, ...rest } = installation;
  const unknowns = [...values.unknowns, ...(defaults?.unknowns ?? [])];
  const release: DeployedRelease = {
    ...{ ...rest, values: values.merged, defaults: defaults?.merged as Settings | undefined, unknowns },
    lacksValues: values.lacking !== undefined,
    apiVersions: site.apiVersions(),
    config: site.config,
  };
  const { objects, omissions, knownValues, asksAbout } = await renderRelease(release, site.context);
  const secrets = [...deployer.secrets, ...values.secrets];
  const renderedOf = (object: ReleaseObject): RenderedObject => {
    const { kind, name } = nameOf(object.value);
    const text = unknowns.length > 0 ? JSON.stringify(object.value) : "";
    const own = unknowns.filter((unknown) => text.includes(unknown));
    return {
      node: derived(object.value, deployer.node, supplierOf(object, installation, deployer)),
      repeating: object.repeating,
      identity: JSON.stringify([deployer.identity, deployer.name.name, object.template, kind, name]),
      ...{ affixes: [], shapedBy: [], isTemplated: true, unknowns: own, secrets },
      delivery: { isFromChart: true, isFinal: own.length === 0 },
    };
  };
  const blame = (keys?: Key[]): SourceNode => (keys && values.nodeAt(keys)) ?? at;
  return {
    objects: objects?.filter(({ isTest }) => !isTest).map(renderedOf),
    blocked: omissions.map(({ keys, ...omission }) => ({ ...omission, at: blame(keys) })),
    knownValues,
    asksAbout,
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
