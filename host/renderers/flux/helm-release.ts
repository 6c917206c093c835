/** Renders a HelmRelease as helm-controller installs it. */

import { nameOf, type RenderedObject } from "../../render/objects.ts";
import { sha256 } from "../../system/hash.ts";
import { isWithin } from "../../util/paths.ts";
import { transformed } from "../gitops/builds.ts";
import {
  blockedOutcome,
  type Deployed,
  isBlocked,
  labelOf,
  type Outcome,
  objectIdOf,
  type Site,
  unrenderedAt,
} from "../gitops/controller.ts";
import { chartFileOf, inNamespace, install, isChartAsked } from "../gitops/release.ts";
import { blockedByUnknown, unknownsIn } from "../gitops/unknowns.ts";
import type { Built } from "../kustomize/build.ts";
import { unrenderedOf } from "../kustomize/render.ts";
import { chartOf } from "./chart.ts";
import { targetOf, withCommonMetadata } from "./common.ts";
import { patchesOf } from "./generate.ts";
import { valuesOf } from "./values.ts";

const LONGEST_NAME = 53;
const LACKS_VALUES = "only the cluster has these values, so the chart is judged only in what they cannot change";

export function releaseNameOf({ node, name }: Pick<Deployed, "node" | "name">): string {
  const target = node.field("spec.targetNamespace").text;
  const whole = node.field("spec.releaseName").text || (target ? `${target}-${name.name}` : name.name);
  if (whole.length <= LONGEST_NAME) return whole;
  return `${whole.slice(0, 40)}-${sha256(whole).slice(0, 12)}`;
}

async function postRendered(given: RenderedObject[], release: Deployed, site: Site): Promise<Built> {
  const skipsHooks = release.node.field("spec.postRenderStrategy").text === "nohooks";
  const keyOf = ({ node }: RenderedObject): string =>
    JSON.stringify([nameOf(node.value).kind, nameOf(node.value).name]);
  const isApart = ({ node }: RenderedObject): boolean =>
    skipsHooks && node.field("metadata.annotations").get("helm.sh/hook").text !== "";
  let objects = given.filter((object) => !isApart(object));
  const obstacles: Built["obstacles"] = [];
  for (const renderer of objects.length > 0 ? release.node.select("spec.postRenderers[].kustomize") : []) {
    const built = await transformed(objects, patchesOf(renderer), renderer, site);
    obstacles.push(...built.obstacles);
    if (!built.objects) return { obstacles };
    const before = new Map(objects.map((object) => [keyOf(object), object]));
    const patched = unknownsIn(renderer.value, release);
    objects = built.objects.map((object) => {
      const { identity = object.identity, unknowns = [], secrets = release.secrets } = before.get(keyOf(object)) ?? {};
      const all = [...unknowns, ...patched];
      const delivery = { isFromChart: true, isChartCrd: object.delivery?.isChartCrd, isFinal: all.length === 0 };
      return { ...object, identity, writtenName: undefined, isTemplated: true, unknowns: all, secrets, delivery };
    });
  }
  return { objects: [...objects, ...given.filter(isApart)], obstacles };
}

/** Helm's force sends each object whole. Unlike a Kustomization's, it deletes none. */
function asApplied(object: RenderedObject, release: Deployed): RenderedObject {
  if (release.node.field("spec.upgrade.force").value !== true) return object;
  return { ...object, delivery: { ...object.delivery, applied: "whole" } };
}

export async function renderHelmRelease(release: Deployed, site: Site): Promise<Outcome> {
  const spec = release.node.get("spec");
  const namespace = spec.get("targetNamespace").text || release.name.namespace;
  const unseen = { namespace: namespace || undefined, isFromChart: true };
  const chart = await chartOf(release, site);
  const { values, blocked, lacked, isAsked: areValuesAsked } = await valuesOf(release, site);
  if (isBlocked(chart)) return { ...blockedOutcome(release, [chart, ...blocked], unseen), isAsked: areValuesAsked };
  const { scope } = site.context;
  const common = { reads: [chartFileOf(chart.path), ...chart.reads], charts: [chart.path], target: targetOf(release) };
  const place = { chart: chart.path, root: chart.root, files: chart.files };
  const isOwn = scope.hasAskedIn(chart.path) || isWithin(site.checkout.root, chart.path);
  const isAsked =
    release.isAsked ||
    areValuesAsked ||
    chart.isAsked ||
    chart.reads.some((file) => scope.isAsked(file)) ||
    (isOwn && (await isChartAsked(place, site)));
  const names = [
    spec.get("releaseName"),
    spec.get("targetNamespace"),
    release.node.field("metadata.name"),
    release.node.field("metadata.namespace"),
  ];
  const unknownName = blockedByUnknown(release, ...names);
  if (unknownName) blocked.push(unknownName);
  if (!isAsked || blocked.length > 0) return { ...blockedOutcome(release, blocked, unseen), ...common, isAsked };

  const installed = await install(
    {
      ...{ ...place, at: chart.at, values, defaults: chart.defaults, isOwn },
      name: releaseNameOf(release),
      namespace: namespace || "default",
      skipsCrds: spec.field("install.crds").text === "Skip" || spec.field("install.skipCRDs").value === true,
      skipsSchema: spec.field("install.disableSchemaValidation").value === true,
    },
    release,
    site,
  );
  const built = installed.objects && (await postRendered(installed.objects, release, site));
  const objects =
    built?.objects &&
    inNamespace(built.objects, namespace, site).map((object) =>
      asApplied(withCommonMetadata(object, release), release),
    );
  const { config } = site;
  const by = { tool: "helm", path: chart.label, deployer: labelOf(release.name) };
  const rendering = {
    by,
    config,
    owner: release.node.field("metadata.name"),
    upstream: chart.versions && { versions: chart.versions, given: [values.merged, spec.get("postRenderers").value] },
    isAsked: (file: string) => !scope.isExcluded(file, config),
  };
  const unrendered = [
    ...[...lacked, ...installed.blocked].map((each) => unrenderedAt(release, each, objects !== undefined)),
    ...(built ? await unrenderedOf(built, objectIdOf(release)) : []),
  ];
  return {
    ...{ ...common, isAsked, unrendered, asksAbout: installed.asksAbout },
    reads: [...common.reads, ...installed.charts.map(chartFileOf)],
    charts: [chart.path, ...installed.charts],
    output: objects && { objects, rendering, isJudgedWhole: true },
    unseen: unrendered.length > 0 || values.lacking ? [unseen] : [],
    knownValues: installed.knownValues && [{ path: "/spec/values", keys: installed.knownValues }],
    caveat: objects && values.lacking && { at: values.lacking, reason: LACKS_VALUES },
  };
}
