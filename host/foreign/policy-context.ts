/** Answers a foreign policy's host calls from the input, and notes what keeps its verdict from being sure. */

import { type Delivery, isUndeployed } from "../model/deployment.ts";
import type { ObjectName, Question } from "../model/records.ts";
import { type GrantedKind, hostCallOver, isGranted, isOfKind, isQuery, type StoredObject } from "../runtime/context.ts";
import type { HostCall } from "../runtime/wapc.ts";
import { groupOf, qualifiedKind } from "../util/api-version.ts";
import { objectIn } from "./request.ts";
import { jsonForPolicy } from "./stored-form.ts";

export interface Unanswered {
  /** This names the first call that was refused. It completes the sentence "it asked for …". */
  refused?: string;
  /** This names the first thing that the policy looked for in vain. */
  missing?: string;
}

/** This part of `begin`'s option `cluster` says what cannot be learnt from it. */
export interface ClusterGaps {
  outlined: string[];
  unread: { kinds: string[] }[];
}

interface IndexedObject {
  set: number;
  name: ObjectName;
  value: StoredObject;
}

function keyOf(apiVersion: unknown, kind: unknown, ...narrower: unknown[]): string {
  return JSON.stringify([groupOf(String(apiVersion)), kind, ...narrower]);
}

function isSame(a: ObjectName, b: ObjectName): boolean {
  return a === b || (a.name !== "" && a.name === b.name && a.namespace === b.namespace && isOfKind(a, b));
}

export class PolicyContext {
  readonly #index = new Map<string, IndexedObject[]>();
  readonly #deliveries = new Map<number, Delivery | undefined>();
  /** The policy has asked these, and a cluster could answer them. */
  readonly questions = new Map<string, Question>();

  constructor(
    private readonly granted: GrantedKind[],
    private readonly cluster?: ClusterGaps,
  ) {}

  describe(set: number, delivery: Delivery | undefined): void {
    this.#deliveries.set(set, delivery);
  }

  /** Takes an object of the cluster, for every set up to `lastSet`, unless the input has it. */
  observe(lastSet: number, object: StoredObject): void {
    const { apiVersion, kind, metadata: { name = "", namespace = "" } = {} } = object;
    const named = { apiVersion, kind, name, namespace };
    const namesakes = this.#index.get(keyOf(apiVersion, kind, "name", name)) ?? [];
    if (!this.#isKnowable(named) || namesakes.some((held) => [namespace, ""].includes(held.name.namespace))) return;
    for (let set = 0; set <= lastSet; set++) this.add(set, named, JSON.stringify(object));
  }

  /** Takes any object, and keeps those that the policy may read. */
  add(set: number, name: ObjectName, json: string): void {
    if (!this.granted.some((kind) => isOfKind(name, kind))) return;
    const value = JSON.parse(jsonForPolicy(objectIn(name.namespace || undefined, name, json)));
    for (const narrower of [["name", name.name], [set], [set, name.namespace]]) {
      const key = keyOf(name.apiVersion, name.kind, ...narrower);
      if (!this.#index.has(key)) this.#index.set(key, []);
      this.#index.get(key)?.push({ set, name, value });
    }
  }

  /** The calls concern the creation of `subject`, which therefore does not exist yet. */
  hostCallFor(set: number, subject: ObjectName, unanswered: Unanswered): HostCall {
    return (namespace, operation, payload) => {
      if (namespace === "tracing") return "";
      const refuse = (what: string): never => {
        unanswered.refused ??= what;
        throw new Error(`wardpack refused the call for ${what}`);
      };
      if (!isQuery(namespace, operation)) refuse(`${namespace}/${operation}, which files cannot answer`);
      const question = JSON.parse(payload);
      if (!isGranted(this.granted, question))
        refuse(`${question.api_version}/${question.kind}, which is not under contextAwareResources in its metadata`);
      const isList = operation !== "get_resource";
      const held = this.#candidates(set, question, isList).filter(({ name }) => !isSame(name, subject));
      const type = { apiVersion: question.api_version, kind: question.kind };
      const isKnowable = this.#isKnowable(type);
      const asked = { kind: qualifiedKind(type), namespace: String(question.namespace ?? "") };
      if (isKnowable) this.questions.set(JSON.stringify(asked), asked);
      let answer = "";
      try {
        answer = hostCallOver(held.map(({ value }) => value))(namespace, operation, payload);
        return answer;
      } finally {
        const wanted = isList ? `such ${question.kind}` : `${question.kind} "${question.name}"`;
        const isInVain = answer === "" || (isList && answer.endsWith('"items":[]}'));
        if (isInVain && !isKnowable) unanswered.missing ??= wanted;
      }
    };
  }

  /** Says whether a cluster gives whole objects of this kind, so that one which is not found does not exist. */
  #isKnowable(type: GrantedKind): boolean {
    const kind = qualifiedKind(type);
    if (!this.cluster || this.cluster.outlined.includes(kind)) return false;
    return !this.cluster.unread.some(({ kinds }) => kinds.includes(kind));
  }

  /** A list holds one set only, since two overlays of one base are not neighbours. */
  #candidates(
    set: number,
    { api_version, kind, name, namespace }: Record<string, unknown>,
    isList: boolean,
  ): IndexedObject[] {
    const at = (...narrower: unknown[]): IndexedObject[] =>
      this.#index.get(keyOf(api_version, kind, ...narrower)) ?? [];
    if (isList) return namespace ? [...at(set, namespace), ...at(set, "")] : at(set);
    return at("name", name)
      .filter((object) => this.#countsFor(set, object.set))
      .sort((a, b) => Number(b.set === set) - Number(a.set === set));
  }

  /** What is deployed can refer neither to what is not, nor to what another cluster gets. */
  #countsFor(set: number, otherSet: number): boolean {
    const [own, other] = [this.#deliveries.get(set), this.#deliveries.get(otherSet)];
    if (isUndeployed(own) || isUndeployed(other)) return isUndeployed(own);
    return !(other?.cluster && own?.cluster?.rivals.includes(other.cluster.id));
  }
}
