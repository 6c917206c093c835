/**
 * Finds Jobs whose selector, indexes or policies the API server rejects.
 *
 * The server writes a Job's selector itself, unless `manualSelector` is true. Limits for each index and
 * a success policy need `completionMode: Indexed`. A failure policy needs pods that are never restarted,
 * and each of its rules looks either at exit codes, in rising order, or at conditions.
 *
 * @severity error
 * @kinds batch/Job batch/CronJob
 * @scope files
 * @scope unvalidated
 * @mend Remove the selector and the labels that came with a copy of another Job, or change the field as
 * the finding says.
 * @exempt When a patch completes the Job later.
 */
import { isDnsLabel, isDnsSubdomain } from "../../kubernetes/label-syntax";
import { hasVariable } from "../../kubernetes/substitution";
import { jobSpecs } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { checkLabelSelectors } from "../../rule-helpers/validity/selectors";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { isOneOf, Node, naturalNumber, Report, Resource, Selector } from "../../sdk";

const MANY = 100_000;
/** This is the most at a time, and the most failures, in a Job that counts failures for more than MANY indexes. */
const MOST_OF_MANY = 10_000;
const NAME_LABELS = "job-name batch.kubernetes.io/job-name";
const UID_LABELS = "controller-uid batch.kubernetes.io/controller-uid";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const spec = jobSpecs(object);
  if (spec.nodes.length == 0) return;
  if (resource.kind == "Job") checkSelector(resource, spec);
  else
    spec
      .at("selector")
      .and(spec.where("manualSelector", "true").at("manualSelector"))
      .reject("a CronJob cannot have", "remove it");

  const manager = spec.since(32).at("managedBy");
  manager.mustBe(Syntax.DomainPath);
  manager.mustHoldAtMost(63);
  const unindexed = spec.where("completionMode", "unset NonIndexed");
  unindexed.since(29).at("backoffLimitPerIndex|maxFailedIndexes").needs("completionMode: Indexed");
  unindexed.since(31).at("successPolicy").needs("completionMode: Indexed");
  if (spec.nodes[0].get("completionMode").is("Indexed")) checkIndexes(resource, spec);
  if (spec.nodes[0].has("podFailurePolicy")) checkFailurePolicy(spec.since(26), object);
}

function checkSelector(job: Resource, spec: Fields): void {
  const selector = Selector.of(job.spec.get("selector"));
  const labels = job.spec.get("template", "metadata", "labels");
  checkLabelSelectors(spec.at("selector"));
  if (job.spec.get("manualSelector").isTrue()) {
    spec.mustHave("selector");
    const unmet: Node | null = selector.isReadable() ? selector.firstUnmet(labels) : null;
    if (unmet !== null) spec.fault(unmet, "the template's labels do not match", "make them match");
  }
  // A dump of a live Job has a uid, and the selector and labels that the server made from it.
  if (spec.where("manualSelector", "unset false").nodes.length == 0 || job.metadata.has("uid")) return;
  const wanted = selector.matchLabels.entries();
  const entries = wanted.concat(labels.entries());
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    const help = "remove it, or set manualSelector: true";
    if (isOneOf(entry.key, NAME_LABELS)) {
      if (entry.text != job.name) spec.fault(entry, "is not the Job's name", help, hasVariable(entry.text + job.name));
    } else if (i < wanted.length || isOneOf(entry.key, UID_LABELS)) {
      spec.fault(entry, "the server must choose", help);
    }
  }
  spec
    .at("selector.matchExpressions[]")
    .where("operator", "In Exists")
    .filter((expression) => !isOneOf(expression.get("key").text, `${NAME_LABELS} ${UID_LABELS}`))
    .needs("manualSelector: true");
}

function checkIndexes(resource: Resource, spec: Fields): void {
  // A Job that sets neither count gets 1 for both, and a CronJob's template does not.
  (resource.kind == "Job" ? spec.where("parallelism", "set") : spec).mustHave("completions");
  const written = spec.nodes[0].get("completions");
  const completions = <i32>written.integerOr(written.exists() ? i32.MAX_VALUE : 1);
  const limits = spec.since(29).where("backoffLimitPerIndex", "set");
  const isMany = written.number > MANY && limits.nodes.length > 0;
  spec
    .at("parallelism")
    .filter((count) => count.number >= 0)
    .mustBeWithin(0, isMany ? MOST_OF_MANY : MANY);
  limits.at("backoffLimitPerIndex").mustBeWithin(0);
  limits.at("maxFailedIndexes").mustBeWithin(0, min(max(completions, 0), isMany ? MOST_OF_MANY : MANY));
  if (isMany) limits.mustHave("maxFailedIndexes");
  spec.since(29).where("backoffLimitPerIndex", "unset").at("maxFailedIndexes").needs("backoffLimitPerIndex");

  const name = resource.metadata.get("name");
  const last = <i32>written.integerOr(1) - 1;
  if (resource.kind == "Job" && last >= 0 && isDnsSubdomain(name.text) && !isDnsLabel(`${name.text}-${last}`))
    spec.fault(name, `is no host name with the index ${last} after it`, "shorten it, and leave out dots");

  const policy = spec.since(31).at("successPolicy");
  policy.mustHave("rules");
  policy.at("rules").mustHoldAtMost(20);
  const rules = policy.at("rules[]");
  rules.filter((rule) => !rule.has("succeededIndexes")).mustHaveAny("succeededIndexes|succeededCount");
  rules.at("succeededIndexes").mustHoldAtMost(65536);
  for (let i = 0; i < rules.nodes.length; i++) {
    const indexes = rules.nodes[i].get("succeededIndexes");
    const count = indexes.isString() ? countIndexes(indexes.text, completions) : completions;
    const help = "list indexes below completions in rising order, as in 0,2-4";
    if (count < 0) spec.fault(indexes, "is no list of this Job's indexes", help, hasVariable(indexes.text));
    else spec.only(rules.nodes[i]).at("succeededCount").mustBeWithin(0, count);
  }
}

/** This gives -1 for a list that is not valid. */
function countIndexes(list: string, completions: i32): i32 {
  const intervals = list.split(",");
  let count = 0;
  for (let i = 0, last = -1; list != "" && i < intervals.length; i++) {
    const ends = intervals[i].split("-");
    const from = ends.length > 0 ? naturalNumber(ends[0]) : -1;
    const to = ends.length == 2 ? naturalNumber(ends[1]) : from;
    if (ends.length > 2 || from <= last || (ends.length == 2 && to <= from) || to >= completions) return -1;
    count += to - from + 1;
    last = to;
  }
  return count;
}

function checkFailurePolicy(spec: Fields, object: Fields): void {
  spec.where("template.spec.restartPolicy", "OnFailure").at("podFailurePolicy").needs("restartPolicy: Never");
  spec
    .where("podReplacementPolicy", "TerminatingOrFailed")
    .at("podReplacementPolicy")
    .needs("a Job without podFailurePolicy");
  const rules = spec.at("podFailurePolicy.rules[]");
  spec.at("podFailurePolicy.rules").and(rules.at("onPodConditions")).mustHoldAtMost(20);
  rules.mustHaveExactlyOne("onExitCodes|onPodConditions");
  spec
    .where("backoffLimitPerIndex", "unset")
    .at("podFailurePolicy.rules[]")
    .where("action", "FailIndex")
    .at("action")
    .needs("backoffLimitPerIndex");
  rules.at("onPodConditions[].type").mustBe(Syntax.LabelKey);
  rules.at("onPodConditions[].status").mustBeOneOf("True False Unknown");

  const codes = rules.at("onExitCodes");
  codes.at("containerName").mustBeAmong(object.containers.at("name").texts, "container of the pod");
  codes.at("values").mustHoldAtMost(255);
  codes
    .where("operator", "In")
    .at("values[]")
    .filter((code) => code.number == 0)
    .needs("the operator NotIn");
  codes
    .at("values[]")
    .filter((code) => code.next !== null && code.next!.number <= code.number)
    .reject("is not below the next code", "list each code once, in rising order");
}
