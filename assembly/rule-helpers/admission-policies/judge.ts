/** This file gives the API server's verdict on a request, from the results of the policies' expressions. */

import { BoundPolicy, Origin } from "../../kubernetes/admission-policies";
import { GapCause } from "../../kubernetes/schema-gaps";
import { Finding, Node, quote, Severity } from "../../sdk";
import { factOf } from "../validity/applying";
import { Match, matchesRules, matchesSelectors } from "./matching";
import { describeExpression, messageOf } from "./messages";
import { Parameters } from "./parameters";
import { allowForPlugins, mayGetToken } from "./plugins";
import { askAboutPolicies, Evaluation } from "./question";
import { Request } from "./request";

const NO_EVALUATOR = "this host evaluates no CEL";

/** This gives the policies whose rules name the request's kind. */
export function judgeRequest(request: Request, policies: BoundPolicy[]): BoundPolicy[] {
  const concerned: BoundPolicy[] = [];
  const evaluations: Evaluation[] = [];
  const texts: string[] = [];
  for (let i = 0; i < policies.length; i++) {
    const bound = policies[i];
    const own = bound.policy.spec.get("matchConstraints");
    // The server refuses a policy without rules, while a binding without any takes those of its policy.
    if (own.get("resourceRules").size == 0) continue;
    let match = matchesRules(own, request);
    if (!match.isPossible) continue;
    const narrowing = bound.bindingSpec.get("matchResources");
    match = match.and(matchesRules(narrowing, request));
    if (match.isPossible) concerned.push(bound);
    if (match.isPossible) match = match.and(matchesSelectors(own, request));
    if (match.isPossible) match = match.and(matchesSelectors(narrowing, request));
    if (!match.isPossible) continue;
    if (bound.isAmbiguous) skip(request, bound, "the input has differing versions of it or of its binding");
    else if (match.needsConversion) skip(request, bound, `it needs ${match.reason}`);
    else plan(request, bound, match, evaluations);
    texts.push(bound.text);
  }
  if (evaluations.length == 0) return concerned;

  const expressions = texts.join("");
  if (request.isPod) allowForPlugins(request, expressions);
  const answers = askAboutPolicies(request, evaluations, expressions);
  let withToken = answers;
  if (request.isPod && request.previous === null && mayGetToken(request, expressions)) {
    request.object.mountToken();
    withToken = askAboutPolicies(request, evaluations, expressions);
  }
  for (let i = 0; i < evaluations.length; i++) {
    const outcome = new Outcome(request, evaluations[i], answers.at(i));
    if (outcome.agreesWith(new Outcome(request, evaluations[i], withToken.at(i)))) outcome.report();
    else skip(request, evaluations[i].bound, "it needs to know whether the service account's token is mounted");
  }
  return concerned;
}

function plan(request: Request, bound: BoundPolicy, match: Match, evaluations: Evaluation[]): void {
  const parameters = new Parameters(bound, request);
  for (let i = 0; i < parameters.found.length; i++) evaluations.push(new Evaluation(bound, match, parameters.found[i]));
  // Parameters that are missing may deny the request, whatever the expressions say.
  if (parameters.doubt != "") skip(request, bound, `it needs ${parameters.doubt}`);
  if (parameters.fault == "" || ignoresFailures(bound)) return;
  if (!match.isCertain) skip(request, bound, `it needs ${match.reason}`);
  else
    add(request, bound, request.nodeAt(Node.missing()), `: ${parameters.fault}`, Severity.Error, "parameters").help(
      "add the parameters, or correct paramRef in the binding",
    );
}

function ignoresFailures(bound: BoundPolicy): bool {
  return bound.policy.spec.get("failurePolicy").is("Ignore");
}

function severityOf(bound: BoundPolicy): Severity {
  const actions = bound.bindingSpec.get("validationActions");
  if (bound.binding === null || actions.includes("Deny")) return Severity.Error;
  return actions.includes("Warn") ? Severity.Warning : Severity.Info;
}

/** A pod that does not exist yet is only a forecast, so what cannot be told of it is no gap in the run. */
function skip(request: Request, bound: BoundPolicy, reason: string): void {
  const resource = request.resource;
  const text = `cannot evaluate the policy ${quote(bound.policy.name)}: ${reason}`;
  if (request.pod === null)
    request.definitions.gaps.note(GapCause.UnevaluatedPolicy, resource, resource.root.get("kind"), text);
}

function add(
  request: Request,
  bound: BoundPolicy,
  node: Node,
  cause: string,
  severity: Severity,
  detail: string,
): Finding {
  const verb = severity == Severity.Error ? "denies" : severity == Severity.Warning ? "warns of" : "audits";
  const target =
    request.pod !== null ? "its pods" : request.previous !== null && !request.isUnchanged ? "the update" : "it";
  const binding = bound.binding;
  const name = bound.policy.name;
  const finding = request.report
    .add(node, `the policy ${quote(name)} ${verb} ${target}${cause}`)
    .identifiedBy(`${name} ${binding !== null ? binding.name : ""} ${detail}`)
    .atMost(severity);
  // The cluster that was asked is only one of those that the input describes.
  const mayGoElsewhere = bound.origin == Origin.Cluster && factOf(request.resource, "cluster").get("rivals").size > 0;
  return request.pod !== null || mayGoElsewhere ? finding.atMost(Severity.Warning) : finding;
}

/** This is what one evaluation comes to. */
class Outcome {
  /** These are the answers that count against the request, and the policy's entries that they belong to. */
  private readonly objections: Node[] = [];
  private readonly entries: Node[] = [];
  private doubt: string = "";
  private readonly bound: BoundPolicy;

  constructor(
    private readonly request: Request,
    private readonly evaluation: Evaluation,
    answers: Node,
  ) {
    this.bound = evaluation.bound;
    if (!answers.exists()) this.doubt = NO_EVALUATOR;
    else this.weigh(answers);
    if (this.objections.length > 0) this.dropIfUncertain(answers);
  }

  /** An objection counts only if the policy applies for certain. Without one, that does not matter. */
  private dropIfUncertain(answers: Node): void {
    const match = this.evaluation.match;
    let condition = match.isCertain ? this.doubtOfConditions(answers) : `it needs ${match.reason}`;
    if (condition == "" && answers.get("readsAbsentField").isTrue())
      condition = "it reads an absent field, and the CRD that may give a default is missing";
    if (condition == "") return;
    this.doubt = condition;
    this.objections.length = 0;
  }

  agreesWith(other: Outcome): bool {
    return this.objections.length > 0 == other.objections.length > 0;
  }

  report(): void {
    const request = this.request;
    const bound = this.bound;
    if (this.doubt != "") skip(request, bound, this.doubt);
    for (let i = 0; i < this.objections.length; i++) {
      const answer = this.objections[i];
      const entry = this.entries[i];
      const expression = describeExpression(entry);
      const failure = answer.get("failure").text;
      const said = failure != "" ? "" : messageOf(entry, answer, request, this.evaluation.parameters);
      const cause =
        failure != ""
          ? `, since ${expression} fails: ${failure}`
          : said != ""
            ? `: ${said}`
            : `: ${expression} is false`;
      // The server denies a request for which it cannot compute an annotation, whatever the binding's actions are.
      const severity = entry.has("valueExpression") ? Severity.Error : severityOf(bound);
      add(request, bound, request.nodeAt(answer.get("lastRead")), cause, severity, entry.pointer).help(
        failure != ""
          ? "change the object so that it can be evaluated, or guard the policy's expression with has()"
          : said != ""
            ? `satisfy ${expression}`
            : "change the object so that the expression holds",
      );
    }
  }

  private weigh(answers: Node): void {
    const conditions = answers.get("matchConditions").items();
    if (conditions.some((answer) => answer.get("holds").isFalse() && !answer.has("failure"))) return;
    if (conditions.some((answer) => answer.has("failure"))) {
      this.collect(answers, "matchConditions");
      return;
    }
    this.collect(answers, "validations");
    this.collect(answers, "auditAnnotations");
  }

  private collect(answers: Node, key: string): void {
    const entries = this.bound.policy.spec.get(key);
    for (let answer = answers.get(key).firstChild; answer !== null; answer = answer!.next) {
      if (answer.has("reason") && key != "auditAnnotations" && this.doubt == "") this.doubt = answer.get("reason").text;
      if (!answer.get("holds").isFalse() || (answer.has("failure") && ignoresFailures(this.bound))) continue;
      this.objections.push(answer);
      this.entries.push(entries.at(answer.keySize));
    }
  }

  private doubtOfConditions(answers: Node): string {
    const open = answers
      .get("matchConditions")
      .items()
      .filter((answer) => answer.has("reason"));
    return open.length > 0 ? open[0].get("reason").text : "";
  }
}
