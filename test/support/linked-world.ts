/** Random objects that refer to each other, and what a search through every pair says of them. */
import fc from "fast-check";

type Labels = Record<string, string>;

interface Selector {
  matchLabels: Labels;
  matchExpressions: { key: string; operator: string; values: string[] }[];
}

/** The parts from which an object of any of the kinds is made. */
export interface Sketch {
  kind: string;
  name: string;
  namespace: string | undefined;
  labels: Labels;
  selector: Selector;
  port: string;
  refersTo: string;
}

const KINDS: Record<string, string> = {
  Deployment: "apps/v1",
  Service: "v1",
  ServiceAccount: "v1",
  PodDisruptionBudget: "policy/v1",
  HorizontalPodAutoscaler: "autoscaling/v2",
  ServiceMonitor: "monitoring.coreos.com/v1",
};

const key = fc.constantFrom("app", "tier", "zone");
const value = fc.constantFrom("a", "b", "");
const labels = fc.dictionary(key, value, { maxKeys: 3 });
const name = fc.constantFrom("p", "q", "r", "s", "t", "u");
const operator = fc.constantFrom("In", "NotIn", "Exists", "DoesNotExist");
const expression = fc.record({ key, operator, values: fc.array(value, { maxLength: 3 }) });

export const sketch: fc.Arbitrary<Sketch> = fc.record({
  kind: fc.constantFrom(...Object.keys(KINDS), "Deployment", "Deployment", "Service"),
  name,
  namespace: fc.constantFrom("shop", "blog", undefined),
  labels,
  selector: fc.record({ matchLabels: labels, matchExpressions: fc.array(expression, { maxLength: 2 }) }),
  port: fc.constantFrom("http", "http", "http", "grpc"),
  refersTo: name,
});

export function objectFrom({ kind, name, namespace, labels, selector, port, refersTo }: Sketch) {
  const pod = { serviceAccountName: refersTo, containers: [{ name: "app", ports: [{ name: port }] }] };
  const specs: Record<string, object> = {
    Deployment: { replicas: 2, template: { metadata: { labels }, spec: pod } },
    Service: { selector: selector.matchLabels, ports: [{ port: 80, targetPort: port }] },
    HorizontalPodAutoscaler: {
      minReplicas: 2,
      scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: refersTo },
    },
  };
  return { apiVersion: KINDS[kind], kind, metadata: { name, namespace, labels }, spec: specs[kind] ?? { selector } };
}

function selects({ matchLabels, matchExpressions }: Selector, labels: Labels) {
  const holds = ({ key, operator, values }: Selector["matchExpressions"][number]) =>
    operator.endsWith("In")
      ? values.includes(labels[key]) === (operator === "In")
      : key in labels === (operator === "Exists");
  return Object.entries(matchLabels).every(([key, value]) => labels[key] === value) && matchExpressions.every(holds);
}

function shareMost(sets: Sketch[][], withNamespaces = false) {
  const [fewer, more] = sets
    .map((set) => new Set(set.map(({ kind, name, namespace }) => `${withNamespaces && namespace}/${kind}/${name}`)))
    .sort((x, y) => x.size - y.size);
  return [...fewer].filter((identity) => more.has(identity)).length * 2 > fewer.size;
}

function areAlternatives(...sets: Sketch[][]) {
  const apps = sets.map((set) => set.filter(({ kind }) => kind === "Deployment"));
  return shareMost(sets) && (apps.some((set) => set.length === 0) || shareMost(apps) || shareMost(sets, true));
}

/** Between them they ask every kind of question. */
export const RULES = [
  "monitor-selects-nothing",
  "pdb-missing",
  "replicas-fight-hpa",
  "selector-matches-nothing",
  "service-account-missing",
  "service-port-unresolved",
];

function rulesThatFire(subject: Sketch, own: Sketch[], visible: Sketch[]) {
  const has = (objects: Sketch[], kind: string, test: (other: Sketch) => boolean) =>
    objects.some(
      (other) =>
        other.kind === kind &&
        (!other.namespace || !subject.namespace || other.namespace === subject.namespace) &&
        test(other),
    );
  const { kind, selector } = subject;
  const asksForLabels = Object.keys(selector.matchLabels).length > 0;
  const asksForAnything = asksForLabels || selector.matchExpressions.length > 0;
  const isSelected = (other: Sketch) => selects(selector, other.labels);
  const isServed = (other: Sketch) => selects({ ...selector, matchExpressions: [] }, other.labels);
  const verdicts: Record<string, boolean> = {
    "monitor-selects-nothing": kind === "ServiceMonitor" && asksForAnything && !has(visible, "Service", isSelected),
    "pdb-missing":
      kind === "Deployment" && !has(visible, "PodDisruptionBudget", (other) => selects(other.selector, subject.labels)),
    "replicas-fight-hpa":
      kind === "Deployment" && has(own, "HorizontalPodAutoscaler", (other) => other.refersTo === subject.name),
    "selector-matches-nothing":
      kind === "PodDisruptionBudget" && asksForAnything && !has(visible, "Deployment", isSelected),
    "service-account-missing":
      kind === "Deployment" && !has(visible, "ServiceAccount", (other) => other.name === subject.refersTo),
    "service-port-unresolved":
      kind === "Service" &&
      asksForLabels &&
      has(own, "Deployment", isServed) &&
      !has(visible, "Deployment", (other) => isServed(other) && other.port === subject.port),
  };
  return RULES.filter((rule) => verdicts[rule]);
}

/** For each object of each set, the rules that must fire. */
export function bruteForce(sets: Sketch[][]) {
  return sets.flatMap((own) => {
    const visible = sets.filter((set) => set === own || !areAlternatives(own, set)).flat();
    return own.map((subject) => rulesThatFire(subject, own, visible));
  });
}
