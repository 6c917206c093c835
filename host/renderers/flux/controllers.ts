/** These stand in for Flux's controllers. */

import type { SourceNode } from "../../document/node.ts";
import type { Unseen } from "../../model/deployment.ts";
import { ACCEPT_IT, blockedOutcome, type Controller } from "../gitops/controller.ts";
import { renderHelmRelease } from "./helm-release.ts";
import { renderInstance } from "./instance.ts";
import { renderKustomization } from "./kustomization.ts";
import { BOOTSTRAP_NAME } from "./sources.ts";

/** A ResourceSet names the kinds that it makes, unless it has them as text or they make further objects. */
function madeBy(resourceSet: SourceNode): Unseen {
  const kinds = resourceSet.select("spec.resources[].kind").map(({ text }) => text);
  const isOpen =
    resourceSet.field("spec.resourcesTemplate").text !== "" ||
    kinds.some((kind) => /^(?:Kustomization|HelmRelease)$|\W/.test(kind));
  return isOpen || kinds.length === 0 ? {} : { kinds };
}

export const FLUX: Controller[] = [
  {
    kind: "kustomize.toolkit.fluxcd.io/Kustomization",
    pathsOf(object) {
      const path = object.field("spec.path").text;
      // The root of any other source is most often that of another repository.
      const isOwn = /[^./]/.test(path) || object.field("spec.sourceRef.name").text === BOOTSTRAP_NAME;
      return isOwn && object.field("spec.sourceRef.kind").text !== "ExternalArtifact" ? [path] : [];
    },
    pathsNamedBy: (object) =>
      object.select("spec.artifacts[].copy[].from").map(({ text }) => text.replace(/^@[^/]*/, "")),
    render: renderKustomization,
  },
  {
    kind: "helm.toolkit.fluxcd.io/HelmRelease",
    isLate: true,
    pathsOf: (object) =>
      object.field("spec.chart.spec.sourceRef.kind").text === "GitRepository"
        ? [object.field("spec.chart.spec.chart").text]
        : [],
    render: renderHelmRelease,
  },
  {
    kind: "fluxcd.controlplane.io/FluxInstance",
    pathsOf: (object) => object.select("spec.sync.path").map(({ text }) => text),
    render: renderInstance,
  },
  {
    kind: "fluxcd.controlplane.io/ResourceSet",
    isLate: true,
    async render(deployer) {
      const cause = "only the Flux Operator can expand a ResourceSet";
      const remedy = `pipe "flux-operator build resourceset" into "wardpack check -", and ${ACCEPT_IT}`;
      return blockedOutcome(
        deployer,
        [{ at: deployer.node.field("metadata.name"), cause, remedy, outside: "live" }],
        madeBy(deployer.node),
      );
    },
  },
];
