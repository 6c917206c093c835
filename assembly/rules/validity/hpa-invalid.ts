/**
 * Finds HorizontalPodAutoscalers with impossible bounds or an incomplete metric.
 *
 * The minimum cannot be above the maximum. It can be 0 only behind the feature gate `HPAScaleToZero`,
 * and only with an Object or External metric. Each metric needs the block that its type names, and a
 * value to aim for.
 *
 * @severity error
 * @kinds autoscaling/HorizontalPodAutoscaler
 * @scope unvalidated
 * @mend Put the bounds in order, and give each `target` one of `averageUtilization`, `averageValue`
 * and `value`.
 * @exempt For `minReplicas: 0`, when your cluster turns `HPAScaleToZero` on.
 */
import { checkResourceNames, signOf } from "../../rule-helpers/validity/amounts";
import { Fields } from "../../rule-helpers/validity/fields";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { Node, Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const spec = object.at("spec");
  spec.mustHave("maxReplicas scaleTargetRef.kind scaleTargetRef.name");
  spec.at("scaleTargetRef.kind|name").mustBe(Syntax.PathSegment);
  if (object.minor >= 34) {
    const targets = spec.at("scaleTargetRef").filter(lacksGroup);
    targets.mustHave("apiVersion");
    targets.at("apiVersion").reject("names no API group", "write it like apps/v1");
    spec
      .at("scaleTargetRef")
      .and(spec.at("metrics[].object.describedObject"))
      .at("apiVersion")
      .mustSatisfy((version) => version.split("/").length <= 2, "is no API version", "write it like apps/v1");
  }
  spec.at("maxReplicas|targetCPUUtilizationPercentage").mustBeWithin(1);

  const metrics = spec.at("metrics[]");
  // The gate is off in 1.34, and may be on in later versions.
  const mayReachZero = object.minor > 34 && metrics.at("object|external").nodes.length > 0;
  spec.at("minReplicas").mustBeWithin(mayReachZero ? 0 : 1);
  const lowest = resource.spec.get("minReplicas");
  const highest = resource.spec.get("maxReplicas");
  if (highest.number >= 1 && lowest.number > highest.number) {
    object.fault(lowest, `is above maxReplicas of ${highest.shown}`, "lower it, or raise maxReplicas");
  }
  if (resource.apiVersion != "autoscaling/v2") return;
  checkMetrics(metrics);

  const directions = spec.at("behavior.scaleUp|scaleDown");
  directions.at("stabilizationWindowSeconds").mustBeWithin(0, 3600);
  directions.at("selectPolicy").mustBeOneOf("Max Min Disabled");
  directions.at("policies").mustNotBeEmpty();
  directions.at("policies[].type").mustBeOneOf("Pods Percent");
  directions.at("policies[].value").mustBeWithin(1);
  directions.at("policies[].periodSeconds").mustBeWithin(1, 1800);
}

/** Only a ReplicationController scales in the core group. */
function lacksGroup(target: Node): bool {
  const kind = target.get("kind").text;
  return kind != "" && kind != "ReplicationController" && target.get("apiVersion").text.indexOf("/") <= 0;
}

function checkMetrics(metrics: Fields): void {
  metrics.mustHave("type");
  metrics.at("type").mustBeOneOf("Resource ContainerResource Pods Object External");
  metrics.mustHaveAtMostOne("resource|containerResource|pods|object|external");
  metrics.where("type", "Resource").mustHave("resource.name");
  metrics.where("type", "ContainerResource").mustHave("containerResource.name");
  metrics.where("type", "Pods").mustHave("pods.metric.name");
  metrics.where("type", "Object").mustHave("object.metric.name");
  metrics.where("type", "External").mustHave("external.metric.name");
  metrics.at("*.metric|describedObject.name|kind").mustBe(Syntax.PathSegment);
  metrics.at("containerResource.container").mustBe(Syntax.DnsLabel);
  checkResourceNames(metrics.at("containerResource.name"));

  metrics.at("resource|containerResource.target").mustHaveExactlyOne("averageUtilization|averageValue");
  metrics.at("pods.target").mustHave("averageValue");
  metrics.at("object.target").mustHaveAny("value|averageValue");
  metrics.at("external.target").mustHaveExactlyOne("value|averageValue");
  const targets = metrics.at("*.target");
  targets.mustHave("type");
  targets.at("type").mustBeOneOf("Utilization Value AverageValue");
  targets.at("averageUtilization").mustBeWithin(1);
  targets
    .at("value|averageValue")
    .filter((amount) => signOf(amount) <= 0)
    .reject("is not above 0", "raise it");
}
