/** Renders a Flux Kustomization as kustomize-controller does. */

import { dirname, join } from "node:path";
import type { SourceNode } from "../../document/node.ts";
import { derived, nodeAt } from "../../render/derived.ts";
import type { RenderedObject, RenderingScope } from "../../render/objects.ts";
import { isWithin, pathsUpFrom } from "../../util/paths.ts";
import { typeOf } from "../../workspace/workspace.ts";
import {
  type Blocked,
  blockedOutcome,
  type Deployed,
  faultAt,
  isBlocked,
  labelOf,
  type Outcome,
  objectIdOf,
  type Site,
  unrenderedAt,
} from "../gitops/controller.ts";
import { folderIn, type Source } from "../gitops/source.ts";
import { blockedByUnknown, ENCRYPTED, inheriting } from "../gitops/unknowns.ts";
import { buildObjects } from "../kustomize/build.ts";
import { Graph } from "../kustomize/graph.ts";
import { foreignFilesOf, mayShapeAll, unrenderedOf, unseenIn } from "../kustomize/render.ts";
import { targetOf, withCommonMetadata } from "./common.ts";
import { generate } from "./generate.ts";
import { sourceOf } from "./sources.ts";
import { substitute } from "./substitute.ts";
import { variablesOf } from "./variables.ts";

const DECRYPT_SWITCH = "kustomize.toolkit.fluxcd.io/decrypt";

/** Decrypting takes SOPS' own field away. The values stay as they are, and are unknown. */
function decrypted(object: RenderedObject, deployer: Deployed, site: Site, blocked: Blocked[]): RenderedObject {
  const { node } = object;
  const { sops, ...rest } = node.value as Record<string, unknown>;
  if (!JSON.stringify(sops)?.includes(ENCRYPTED)) return object;
  const isOff = /^disabled$/i.test(node.field("metadata.annotations").get(DECRYPT_SWITCH).text);
  if (
    deployer.node.field("spec.decryption").value === undefined &&
    node.get("kind").text === "Secret" &&
    !isOff &&
    !site.isUndeployed
  ) {
    const detail = `Flux refuses the Secret, as ${labelOf(deployer.name)} has no decryption`;
    blocked.push(
      faultAt(
        node.get("sops"),
        "one of its Secrets stays encrypted",
        detail,
        "give it decryption with the provider sops",
      ),
    );
  }
  const plain = derived(rest, node, (keys) => ({ node: nodeAt(node, keys), form: "object" }));
  return {
    ...object,
    node: plain,
    bytes: object.bytes && Buffer.from(object.bytes.toString().replace(/^sops:\n(?: .*\n|\n)*/m, "")),
    unknowns: [ENCRYPTED],
  };
}

function isIgnored({ node }: RenderedObject): boolean {
  const marks = ["labels", "annotations"].map((field) => node.get("metadata").get(field));
  const says = (key: string, value: string): boolean =>
    marks.some((map) => map.get(`kustomize.toolkit.fluxcd.io/${key}`).text.toLowerCase() === value);
  return says("ssa", "ignore") || says("reconcile", "disabled");
}

/** What the source leaves out can change any build. */
function isIgnoreAsked({ root }: Source["files"], folder: string, { context }: Site): boolean {
  const folders = pathsUpFrom(folder).filter((each) => isWithin(root, each));
  return folders.some((each) => context.scope.isAsked(join(each, ".sourceignore")));
}

/** A wrong path keeps the build from starting, but not these mistakes from being told. */
function missingComponents(spec: SourceNode, { files }: Source): Blocked[] {
  const entries = spec.get("ignoreMissingComponents").value === true ? [] : spec.select("components[]");
  return entries
    .filter(({ text }) => !typeOf(files, join(files.pathOf(spec.get("path").text), text)))
    .map((at) =>
      faultAt(at, "its component is wrong", `there is no "${at.text}"`, "correct it, starting from the path"),
    );
}

export async function renderKustomization(deployer: Deployed, site: Site): Promise<Outcome> {
  const { context } = site;
  const { scope, sources, configs } = context;
  const spec = deployer.node.get("spec");
  const anything = { namespace: spec.get("targetNamespace").text || undefined };
  const giveUp = (blocked: Blocked): Outcome => blockedOutcome(deployer, [blocked], anything);
  const source = await sourceOf({ at: spec.get("sourceRef"), holder: deployer, path: spec.get("path").text }, site);
  if (isBlocked(source)) return giveUp(source);
  const found =
    blockedByUnknown(deployer, spec.get("path"), spec.get("components")) ?? folderIn(source, spec.get("path"), "path");
  if (isBlocked(found))
    return {
      ...blockedOutcome(deployer, [found, ...(found.isFault ? missingComponents(spec, source) : [])], anything),
      isAsked: isIgnoreAsked(source.files, source.files.pathOf(spec.get("path").text), site),
    };

  const { files } = source;
  const generated = await generate(spec, found.folder, files, sources);
  const [firstFile = found.folder] = files.rules.added
    ? files.filesIn(found.folder).map((file) => dirname(files.realPath(file)))
    : [];
  const isForeign = source.foreign.some((root) => isWithin(root, firstFile));
  const config = isForeign ? site.config : await configs.inFolder(firstFile);
  const graph = new Graph(context, { files, fetchesFor: config, plainFor: "Flux" });
  const root = await graph.load(generated.marker, generated.kustomization);
  const foreign = source.foreign.map((folder) => ({
    root: folder,
    by: nodeAt(spec, spec.get("path").text ? ["path"] : ["sourceRef", "name"]),
  }));
  const built = await buildObjects(root, context, { foreign });
  built.obstacles.push(...generated.obstacles);

  const variables = variablesOf(deployer, site);
  const blocked = [...(variables?.blocked ?? [])];
  const isForced = spec.get("force").value === true || undefined;
  const objects: RenderedObject[] = [];
  for (const each of built.objects ?? []) {
    if (each.node.get("apiVersion").text.startsWith("kustomize.config.k8s.io/")) continue;
    const plain = decrypted(each, deployer, site, blocked);
    const { object, blocked: failure } = variables
      ? await substitute(plain, variables, sources)
      : { object: plain, blocked: undefined };
    if (failure) blocked.push(failure);
    const delivery = { ...object.delivery, applied: "server-side" as const, isForced };
    objects.push(
      withCommonMetadata(inheriting({ ...object, delivery, isIgnored: isIgnored(object) }, deployer), deployer),
    );
  }

  // A change to a kustomization, or to what Flux lays over it, can change any of its objects.
  const isWhole =
    deployer.isAsked ||
    variables?.isAsked ||
    isIgnoreAsked(files, found.folder, site) ||
    (isForeign && source.isAsked) ||
    root.closure().some(({ file }) => scope.isAsked(file));
  const isAsked = (file: string): boolean => (isWhole ? !scope.isExcluded(file, config) : scope.isAsked(file));
  const by = {
    tool: "flux",
    path: isForeign ? spec.get("path").text || "." : scope.nameOf(firstFile),
    deployer: labelOf(deployer.name),
  };
  const rendering: RenderingScope = { by, config, owner: deployer.node.field("metadata.name"), isAsked };
  return {
    output: built.objects && { objects, rendering, isJudgedWhole: mayShapeAll(root, isAsked) },
    unrendered: [
      ...(await unrenderedOf(built, objectIdOf(deployer), [...foreign, ...foreignFilesOf(root)])),
      ...blocked.map((each) => unrenderedAt(deployer, each, true)),
    ],
    unseen: unseenIn(built, anything),
    reads: [...root.inputs(), ...generated.refused],
    passedOver: generated.passedOver,
    isAsked: isWhole,
    target: targetOf(deployer),
    revision: source.revision,
  };
}
