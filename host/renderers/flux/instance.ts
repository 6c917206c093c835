/** Follows a FluxInstance's `sync`, of which the Flux Operator makes a source and the first Kustomization. */

import { composed } from "../../render/derived.ts";
import { bareObject } from "../../render/objects.ts";
import { Artifact } from "../../workspace/artifact.ts";
import { typeOf } from "../../workspace/workspace.ts";
import { transformed } from "../gitops/builds.ts";
import { type Deployed, labelOf, type Outcome, objectIdOf, type Site } from "../gitops/controller.ts";
import { unrenderedOf } from "../kustomize/render.ts";
import { BOOTSTRAP_NAME } from "./sources.ts";

export async function renderInstance(instance: Deployed, site: Site): Promise<Outcome> {
  const { checkout, config, context } = site;
  const [sync] = instance.node.select("spec.sync");
  if (!sync) return { unrendered: [], unseen: [], reads: [] };
  const [kind, path] = [sync.get("kind"), sync.get("path")];
  const namespace = instance.name.namespace || BOOTSTRAP_NAME;
  const metadata = { name: sync.get("name").text || namespace, namespace };
  const files = new Artifact(
    context.workspace,
    kind.text === "GitRepository" ? checkout.root : checkout.artifactRoot(),
  );
  // The instance lies in what it syncs, which may be a fork or an artifact of it. A source without a URL is the checkout.
  const isOwn =
    typeOf(files, files.pathOf(path.text)) === "folder" && (!sync.get("name").text || /[^./]/.test(path.text));
  const ref = { [kind.text === "GitRepository" ? "name" : "tag"]: sync.get("ref") };
  const parts = [
    { apiVersion: "source.toolkit.fluxcd.io/v1", kind, metadata, spec: isOwn ? {} : { url: sync.get("url"), ref } },
    {
      ...{ apiVersion: "kustomize.toolkit.fluxcd.io/v1", kind: "Kustomization", metadata },
      spec: { path, sourceRef: { kind, name: metadata.name } },
    },
  ];
  const made = parts.map((each) => bareObject(composed(each, sync), instance.identity));
  // The instance's other patches are meant for Flux's own Deployments.
  const patches = instance.node
    .select("spec.kustomize.patches[]")
    .filter((each) => each.field("target.kind").text === "Kustomization");
  const built =
    patches.length > 0 ? await transformed(made, { patches }, sync, site) : { objects: made, obstacles: [] };
  const by = { tool: "flux", path: path.text, deployer: labelOf(instance.name) };
  const rendering = { by, config, owner: sync, isAsked: () => instance.isAsked };
  const objects = built.objects?.map((object) => ({ ...object, isImplied: true }));
  return {
    output: objects && { objects, rendering, isJudgedWhole: false },
    ...{ unrendered: await unrenderedOf(built, objectIdOf(instance)), unseen: [], reads: [], revision: site.revision },
  };
}
