/**
 * Finds objects that lack a field which the API server needs, although its schema calls the field
 * optional.
 *
 * An object needs a name, a pod a container, a container a name and an image, and a claim a size and
 * an access mode. In a custom resource the template may be stored all the same, and fail only when the
 * operator makes pods from it.
 *
 * @severity error
 * @kinds any
 * @scope unvalidated
 * @alias chant:WK8103
 * @mend Add the field. If it is there, check its spelling and indentation.
 * @exempt When a later step fills the field in. Knative's names, OpenShift's images and workloads that
 * look like patches are skipped already.
 */

import { hasDefinition } from "../../crd/check";
import { isKnownWorkload } from "../../operators/pod-templates";
import { rayJobSpec } from "../../operators/ray";
import { CONTROLLERS, claimSpecs } from "../../rule-helpers/validity/field-paths";
import { Fields, isUnset } from "../../rule-helpers/validity/fields";
import { isStored } from "../../rule-helpers/validity/kinds";
import { isOneOf, Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const metadata = resource.metadata;
  const isKnown = resource.isBuiltIn() || isKnownWorkload(resource) || hasDefinition(resource);
  // The server makes up a name for a LimitRange.
  if (
    isKnown &&
    isStored(resource) &&
    !resource.is("", "LimitRange") &&
    isUnset(metadata.get("name")) &&
    isUnset(metadata.get("generateName"))
  ) {
    object.lacks(metadata.get("name"));
  }
  if (isKnownWorkload(resource)) checkPods(resource, object);

  const claims = claimSpecs(object);
  claims.mustHave("accessModes resources.requests.storage");
  object.inKind("PersistentVolume").at("spec").mustHave("accessModes capacity.storage");
  object.inKind("StatefulSet").at("spec.volumeClaimTemplates[]").mustHave("metadata.name spec");
  object.inKind("APIService").at("spec").mustHave("version");
  object.inKind("StorageClass").mustHave("provisioner");
  object.inKind("CronJob").at("spec").mustHave("schedule jobTemplate.spec.template.spec");
  object.inKind(CONTROLLERS).and(object.inKind("Job")).at("spec").mustHave("template.spec");
  object
    .inKind(CONTROLLERS)
    .and(
      object.inKind(
        "Pod Job CronJob PersistentVolume PersistentVolumeClaim HorizontalPodAutoscaler Ingress APIService",
      ),
    )
    .mustHave("spec");
}

function checkPods(resource: Resource, object: Fields): void {
  const pods = object.pods;
  // For a Ray group, ray-group-no-containers says it better.
  const required =
    resource.group == "ray.io" ? object.only(rayJobSpec(resource)).at("submitterPodTemplate.spec") : pods;
  required.mustHave("containers");
  pods.at("volumes[]|resourceClaims[]").mustHave("name");
  pods.where("dnsPolicy", "None").mustHave("dnsConfig.nameservers");

  const containers = pods.at("containers[]|initContainers[]|ephemeralContainers[]");
  if (resource.group != "serving.knative.dev") {
    containers.mustHave("name");
    containers.at("ports[]").mustHave("containerPort");
  }
  // A trigger or a TrainJob supplies the image.
  if (!isOneOf(resource.group, "apps.openshift.io trainer.kubeflow.org")) containers.mustHave("image");
}
