/** Reads from a cluster what the rules ask about, each thing once. */

import type { ObjectName, Question } from "../../model/records.ts";
import type { InputError } from "../../model/results.ts";
import type { ClusterSource } from "../../pipeline/cluster-rounds.ts";
import type { DefinitionSource } from "../../pipeline/definitions.ts";
import { groupOf, qualifiedKind } from "../../util/api-version.ts";
import { getOrSet } from "../../util/once.ts";
import type { ClusterClient, LiveObject, Page } from "../client/client.ts";
import type { ApiResource, Discovery } from "../client/discovery.ts";
import { asClusterError, type ClusterError } from "../client/failure.ts";
import { isMadeFromTemplate, WORKLOAD_KINDS } from "../client/kinds.ts";
import { type ReadableKinds, resourceName } from "../client/scope.ts";
import type { Failure } from "./failures.ts";
import { errorsOf } from "./failures.ts";

const DEFINITION_OF = "definition:";
const DEFINITION = "apiextensions.k8s.io/CustomResourceDefinition";

/** This has the form of the setting `elsewhere`. */
interface Unread {
  kinds: string[];
  namespaces?: string[];
}

export interface ClusterCacheOptions {
  readsSecrets: boolean;
  /** The objects that are checked are the cluster's own. */
  isLive: boolean;
  /** An object that names no namespace goes here. An empty name stands for any namespace. */
  namespace: string;
}

export function listOf(items: object[]): Buffer {
  return Buffer.from(JSON.stringify({ apiVersion: "v1", kind: "List", items }));
}

/** A question about `workloads` stands for one about each of their kinds. */
function perKind(question: Question): Question[] {
  return question.kind === "workloads" ? WORKLOAD_KINDS.map((kind) => ({ ...question, kind })) : [question];
}

export class ClusterCache implements ClusterSource {
  /** Each is a List of objects that rules can refer to. */
  readonly objects: Buffer[] = [];
  readonly definitions: DefinitionSource[] = [];
  readonly failures: Failure[] = [];
  /** The files have objects of these kinds, which neither they nor the cluster define. */
  readonly undefinedKinds: string[] = [];
  readonly #unread: Unread[] = [];
  readonly #known = new Set<string>();
  readonly #stored = new Map<string, Promise<object | undefined>>();
  readonly #byKind: Map<string, ApiResource>;

  constructor(
    private readonly client: ClusterClient,
    private readonly discovery: Discovery,
    private readonly kinds: ReadableKinds,
    private readonly options: ClusterCacheOptions,
  ) {
    this.#byKind = new Map(discovery.resources.map((resource) => [qualifiedKind(resource), resource]));
  }

  get errors(): InputError[] {
    return errorsOf(this.failures);
  }

  get moduleOptions(): object {
    const { isLive, namespace, readsSecrets } = this.options;
    return { live: isLive, namespace, outlined: readsSecrets ? [] : ["Secret"], unread: this.#unread };
  }

  /** Gives nothing if the cluster does not serve the kind, or the user has left it out. */
  readable(kind: string): ApiResource | undefined {
    const resource = this.#byKind.get(kind);
    return resource && this.kinds.resources.includes(resource) ? resource : undefined;
  }

  /** Notes that the run has these objects already. */
  markRead(resource: ApiResource, namespace = ""): void {
    this.#known.add(`${qualifiedKind(resource)} ${resource.namespaced ? namespace : ""}`);
  }

  /** Notes that these objects could not be read, so that no rule takes them for missing. */
  markUnreadable(resource: ApiResource, namespace: string | undefined, error: ClusterError): void {
    const place = resource.namespaced ? namespace : undefined;
    this.markRead(resource, place);
    this.#giveUp(qualifiedKind(resource), place);
    this.failures.push({ file: resourceName(resource), problem: "cannot read them", namespace: place, error });
  }

  /** It is read in the API version of the files, so that the two can be compared. */
  async stored({ apiVersion, kind, namespace, name }: ObjectName): Promise<object | undefined> {
    const preferred = this.readable(qualifiedKind({ apiVersion, kind }));
    const resource = this.discovery.served.find((each) => each.apiVersion === apiVersion && each.kind === kind);
    if (!preferred || !resource || this.#readsNamesOnly(resource)) return undefined;
    const place = resource.namespaced ? namespace || this.options.namespace : undefined;
    if (place === "") return undefined;
    return getOrSet(this.#stored, JSON.stringify([apiVersion, kind, place, name]), () =>
      this.client.get(resource, name, place).catch((error) => {
        const problem = "cannot read what the files would update";
        this.failures.push({ file: resourceName(resource), problem, namespace: place, error: asClusterError(error) });
        return undefined;
      }),
    );
  }

  /** Says whether anything was learnt. */
  async answer(questions: Question[]): Promise<boolean> {
    const count = (): number => this.objects.length + this.definitions.length + this.#unread.length;
    const before = count();
    // A listing of all namespaces makes the others needless.
    const asked = questions.flatMap(perKind).sort((a, b) => a.namespace.length - b.namespace.length);
    await Promise.all(asked.map((question) => this.#answerOne(question)));
    return count() > before;
  }

  /** Reads what rules may ask about. What fails is forgotten, since it is no error unless one does ask. */
  async prefetch(questions: Question[]): Promise<void> {
    const read = async ({ kind, namespace }: Question): Promise<void> => {
      const resource = this.readable(kind);
      if (!resource || this.#knows(kind, namespace)) return;
      if (!(await this.#list(resource, namespace).catch(asClusterError))) this.markRead(resource, namespace);
    };
    await Promise.all(questions.map(read));
  }

  /** Marks as unread what a run had no time to follow up. */
  leaveOpen(questions: Question[]): void {
    for (const { kind, namespace } of questions.flatMap(perKind))
      if (!this.#knows(kind, namespace)) this.#giveUp(kind, namespace);
  }

  #knows(kind: string, namespace: string): boolean {
    return this.#known.has(`${kind} `) || this.#known.has(`${kind} ${namespace}`);
  }

  #giveUp(kind: string, namespace: string | undefined): void {
    this.#unread.push({ kinds: [kind], namespaces: namespace ? [namespace] : undefined });
  }

  async #answerOne({ kind, namespace }: Question): Promise<void> {
    if (this.#knows(kind, namespace)) return;
    this.#known.add(`${kind} ${namespace}`);
    const isDefinition = kind.startsWith(DEFINITION_OF);
    const wanted = isDefinition ? kind.slice(DEFINITION_OF.length) : kind;
    const resource = this.#byKind.get(wanted);
    if (!resource) return this.#noteUnserved(wanted, isDefinition);
    if (isDefinition) return this.#define(resource);
    this.markRead(resource, namespace);
    // Names come without their namespaces.
    if (!this.readable(kind) || (this.#readsNamesOnly(resource) && namespace === ""))
      return this.#giveUp(kind, namespace);
    await this.#list(resource, namespace).catch((error) =>
      this.markUnreadable(resource, namespace, asClusterError(error)),
    );
  }

  #readsNamesOnly(resource: ApiResource): boolean {
    return qualifiedKind(resource) === "Secret" && !this.options.readsSecrets;
  }

  async #list(resource: ApiResource, namespace: string): Promise<undefined> {
    const query = { namespace, namesOnly: this.#readsNamesOnly(resource) };
    const pages = await this.client.pages(resource, query, (page) => this.#kept(page));
    this.objects.push(...pages.flatMap((items) => (items.length > 0 ? [listOf(items)] : [])));
  }

  /** The files' version of a workload replaces the cluster's, so what was made from that must go too. */
  #kept({ items }: Page): LiveObject[] {
    return this.options.isLive ? items : items.filter((item) => !isMadeFromTemplate(item));
  }

  #noteUnserved(kind: string, isInFiles: boolean): void {
    const group = groupOf(kind);
    const failure = this.discovery.failures.find((failed) => (failed.group ?? group) === group);
    if (!failure && isInFiles) this.undefinedKinds.push(kind);
    if (!failure) return;
    this.#giveUp(kind, undefined);
    if (this.options.isLive || !this.kinds.failures.includes(failure)) return;
    this.failures.push({ file: kind, problem: "cannot tell whether the cluster serves it", error: failure.error });
  }

  /** A kind of an aggregated API has no CRD. */
  async #define(resource: ApiResource): Promise<void> {
    const definitions = this.readable(DEFINITION);
    if (!definitions) return;
    const label = resourceName(resource);
    try {
      const found = await this.client.get(definitions, label);
      const input = { file: label, read: () => listOf([found as object]), isExpected: true };
      if (found) this.definitions.push({ label, inputs: [input], errors: [] });
    } catch (error) {
      const asked = resourceName(definitions);
      this.failures.push({ file: label, problem: "cannot read its CRD", error: asClusterError(error), asked });
    }
  }
}
