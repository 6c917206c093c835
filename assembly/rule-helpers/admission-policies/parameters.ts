/** This file finds the objects that a binding gives to its policy as `params`. */
import { BoundPolicy } from "../../kubernetes/admission-policies";
import { ANY_NAMESPACE, Node, parseJson, quote, Resource, spell } from "../../sdk";
import { AdmittedObject, builtInTypeOf, definitionOf } from "./admitted";
import { soleVariant } from "./lookup";
import { matchesLabels } from "./matching";
import { isUnknownText } from "./object-json";
import { Request, Scope, scopeOf } from "./request";
import { FILLED_IN_LATER, NAMESPACE_UNKNOWN } from "./unknowns";

export class Parameters {
  /** The policy runs once for each. Null stands for no parameters. */
  readonly found: (AdmittedObject | null)[] = [];
  /** This says why there may be others, and completes "it needs …". */
  doubt: string = "";
  /** This says why the server cannot run the policy at all. */
  fault: string = "";
  private scope: Scope = Scope.Unknown;

  constructor(
    bound: BoundPolicy,
    private readonly request: Request,
  ) {
    const kind = bound.policy.spec.get("paramKind");
    const reference = bound.bindingSpec.get("paramRef");
    if (!kind.exists() || (bound.binding !== null && !reference.exists())) this.found.push(null);
    else this.collect(new Resource(parseJson("{}"), kind.get("apiVersion").text, kind.get("kind").text), reference);
  }

  /** A policy that is given without a binding takes all the given objects of its kind. */
  private collect(like: Resource, reference: Node): void {
    const request = this.request;
    like.set = request.resource.set;
    like.delivery = request.resource.delivery;
    this.scope = scopeOf(like, definitionOf(like, request.definitions));
    const written = reference.get("namespace").text;
    const name = reference.get("name").text;
    const namespace = this.scope == Scope.Cluster ? ANY_NAMESPACE : written != "" ? written : request.namespace;
    if (reference.exists() && this.scope == Scope.Cluster && written != "") {
      this.fault = "its binding gives a namespace for cluster-wide parameters";
    } else if (reference.exists() && this.scope == Scope.Namespaced && namespace == "") {
      if (request.scope != Scope.Cluster) this.doubt = NAMESPACE_UNKNOWN;
      else this.fault = "its binding gives no namespace for the parameters of a cluster-wide object";
    } else if (isUnknownText(name + written, false)) {
      this.doubt = FILLED_IN_LATER;
    } else {
      this.search(like, reference, namespace);
    }
  }

  private search(like: Resource, reference: Node, namespace: string): void {
    const request = this.request;
    const name = reference.get("name").text;
    const given = request.policies.given;
    for (let i = 0; i < given.length; i++) {
      const isInPlace =
        !reference.exists() || given[i].namespace == "" || namespace == "" || given[i].namespace == namespace;
      if (given[i].is(like.group, like.kind) && isInPlace && (name == "" || given[i].name == name))
        this.add(given[i], reference);
    }
    if (this.found.length > 0) return;
    const missing = `its parameters, ${name != "" ? `the ${spell(like.kind)} ${quote(name)}` : `objects of the kind ${spell(like.kind)}`}`;
    if (!reference.exists()) {
      this.doubt = missing;
      return;
    }

    const others = request.report.others;
    const matches =
      name != "" ? others.named(like.qualifiedKind, namespace, name) : others.all(like.qualifiedKind, namespace);
    const sole = name != "" ? soleVariant(matches) : null;
    const candidates: Resource[] = sole !== null ? [sole] : name != "" ? [] : matches.few();
    for (let i = 0; i < candidates.length; i++) {
      if (candidates[i].isOutline) this.doubt = missing;
      else this.add(candidates[i], reference);
    }
    if (this.found.length > 0 || this.doubt != "") return;
    const isWhole = (request.policies.hasCluster || request.report.isInputComplete()) && matches.isExhaustive();
    if (!isWhole || (name != "" && matches.isFound())) this.doubt = missing;
    else if (reference.get("parameterNotFoundAction").is("Deny")) this.fault = `it lacks ${missing}`;
  }

  private add(resource: Resource, reference: Node): void {
    const request = this.request;
    const like = resource.withRoot(resource.root);
    like.set = request.resource.set;
    like.delivery = request.resource.delivery;
    const isStored = resource.metadata.has("uid");
    const definition = builtInTypeOf(resource) === null ? definitionOf(like, request.definitions) : null;
    const object = new AdmittedObject(resource, definition).complete(
      this.scope == Scope.Cluster ? null : resource.namespace,
      isStored,
    );
    object.isFinal = object.isFinal || isStored;
    const selector = reference.get("selector");
    const match = selector.exists() ? matchesLabels(selector, object.labels, object.isFinal) : null;
    if (match === null || match.isCertain) this.found.push(object);
    else if (match.isPossible) this.doubt = match.reason;
  }
}
