/** This file lists the labels that pods get from their controllers, and that no template shows. */
import { JsonWriter } from "../document/json-writer";
import { isOneOf, Others, parseJson, Selector } from "../sdk";

const ADDED_KEYS =
  "job-name controller-uid pod-template-hash controller-revision-hash pod-template-generation rollouts-pod-template-hash deploymentconfig notebook-name";
const ADDED_PREFIXES =
  "batch.kubernetes.io statefulset.kubernetes.io apps.kubernetes.io ray.io jobset.sigs.k8s.io leaderworkerset.sigs.k8s.io training.kubeflow.org serving.knative.dev volcano.sh apps.kruise.io scaledjob.keda.sh security.istio.io service.istio.io linkerd.io";

function isAdded(key: string): bool {
  const slash = key.indexOf("/");
  return slash < 0 ? isOneOf(key, ADDED_KEYS) : isOneOf(key.substring(0, slash), ADDED_PREFIXES);
}

/** This gives the selector without what it asks of added labels, nor of the label `alsoWithout`. */
export function forTemplates(selector: Selector, alsoWithout: string | null = null): Selector {
  if (!selector.isReadable()) return selector;
  const labels = selector.matchLabels.entries();
  const expressions = selector.matchExpressions.items();
  const asksForAdded =
    labels.some((label) => isAdded(label.key)) || expressions.some((expression) => isAdded(expression.get("key").text));
  if (!asksForAdded && alsoWithout === null) return selector;

  const json = new JsonWriter().open("{").key("matchLabels").open("{");
  for (let i = 0; i < labels.length; i++) {
    if (!isAdded(labels[i].key) && labels[i].key != alsoWithout) json.key(labels[i].key).string(labels[i].scalar);
  }
  json.close("}").key("matchExpressions").open("[");
  for (let i = 0; i < expressions.length; i++) {
    if (!isAdded(expressions[i].get("key").text)) json.node(expressions[i]);
  }
  return Selector.of(parseJson(json.close("]").close("}").toString()));
}

/** This says whether it is certain that no pod of the input will have the labels that `selector` asks for. */
export function selectsNoPod(namespace: string, selector: Selector, others: Others): bool {
  if (!others.podsSelectedBy(namespace, selector).isAbsent()) return false;
  const loose = forTemplates(selector);
  return (
    loose === selector ||
    namesAbsentOwner(namespace, selector, others) ||
    others.podsSelectedBy(namespace, loose).isAbsent()
  );
}

/** Some added labels give away the name of the Job or StatefulSet. */
function namesAbsentOwner(namespace: string, selector: Selector, others: Others): bool {
  const labels = selector.matchLabels;
  const job = labels.get("batch.kubernetes.io/job-name").or(labels.get("job-name")).text;
  if (job != "") return others.named("batch/Job", namespace, job).isAbsent();
  const pod = labels.get("statefulset.kubernetes.io/pod-name").text;
  const ordinalAt = pod.lastIndexOf("-");
  return ordinalAt > 0 && others.named("apps/StatefulSet", namespace, pod.substring(0, ordinalAt)).isAbsent();
}
