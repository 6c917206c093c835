/** Lists the objects to audit, and keeps of each what tells who made it. */

import type { Input } from "../../model/input.ts";
import type { ProgressSink } from "../../model/progress.ts";
import type { Question } from "../../model/records.ts";
import type { Finding } from "../../model/results.ts";
import { qualifiedKind } from "../../util/api-version.ts";
import type { ClusterClient, ListQuery, LiveObject } from "../client/client.ts";
import type { ApiResource } from "../client/discovery.ts";
import { asClusterError } from "../client/failure.ts";
import { resourceName } from "../client/scope.ts";
import { type ClusterCache, listOf } from "../context/cache.ts";
import { type AuditedObject, auditedObjectOf } from "./audited-object.ts";

const SECRET_REFERENCE = /"secret(?:Ref|KeyRef)?":/;

interface Batch {
  file: string;
  bytes: Buffer;
  objects: AuditedObject[];
}

function keyOf(object: Finding["object"]): string {
  return `${qualifiedKind(object)} ${object.namespace ?? ""} ${object.name}`;
}

export class Inventory {
  /** Each input is one page of a listing. */
  readonly inputs: Input[] = [];
  /** These inputs hold something that an operator has made. */
  readonly inputsFromOperators: Input[] = [];
  objects = 0;
  /** In these namespaces an object names a Secret. */
  readonly #namespacesWithSecrets = new Set<string>();
  readonly #byName = new Map<string, AuditedObject>();
  readonly #byUid = new Map<string | undefined, AuditedObject>();

  constructor(
    private readonly client: ClusterClient,
    private readonly cache: ClusterCache,
  ) {}

  /** The rules will ask these beyond the listings. Knowing the answers beforehand saves running them twice. */
  get likelyQuestions(): Question[] {
    return [...this.#namespacesWithSecrets].map((namespace) => ({ kind: "Secret", namespace }));
  }

  objectNamed(object: Finding["object"]): AuditedObject {
    return this.#byName.get(keyOf(object)) ?? { object };
  }

  /** Gives the object, and then each owner that controls the one before. */
  ownerChainOf(audited: AuditedObject): AuditedObject[] {
    const chain = [audited];
    for (let above = this.#controllerOf(audited); above && !chain.includes(above); above = this.#controllerOf(above))
      chain.push(above);
    return chain;
  }

  async list(resources: ApiResource[], query: ListQuery, progress?: ProgressSink): Promise<void> {
    let [kinds, seen] = [0, 0];
    const listOne = async (resource: ApiResource): Promise<Batch[]> => {
      try {
        const pages = await this.client.pages(resource, query, ({ bytes, items }) => {
          seen += items.length;
          progress?.show(() => `Reading the cluster: ${seen} objects, ${kinds} of ${resources.length} kinds done`);
          if (SECRET_REFERENCE.test(bytes.toString("latin1"))) this.#noteSecretUsers(items);
          return { file: resourceName(resource), bytes, objects: items.map(auditedObjectOf) };
        });
        if (!query.selector) this.cache.markRead(resource, query.namespace);
        return pages;
      } catch (error) {
        this.cache.markUnreadable(resource, query.namespace, asClusterError(error));
        return [];
      } finally {
        kinds++;
      }
    };
    for (const batch of (await Promise.all(resources.map(listOne))).flat()) this.#add(batch);
  }

  /** Adds the owners that a selector or a namespace left out: it is they that are mended, and that admission denies. */
  async findOwners(): Promise<void> {
    const tried = new Set<string>();
    for (let objects = [...this.#byName.values()]; objects.length > 0; ) {
      const orphans = objects.filter((audited) => {
        const uid = audited.controller?.uid;
        return uid !== undefined && !this.#byUid.has(uid) && !tried.has(uid) && tried.add(uid);
      });
      const owners = (await Promise.all(orphans.map((orphan) => this.#readOwner(orphan)))).flat();
      objects = owners.map(auditedObjectOf);
      this.#add({ file: "owners", bytes: listOf(owners), objects });
    }
  }

  #noteSecretUsers(items: LiveObject[]): void {
    for (const { metadata, spec } of items) {
      const { namespace = "" } = metadata;
      if (namespace && !this.#namespacesWithSecrets.has(namespace) && SECRET_REFERENCE.test(JSON.stringify(spec)))
        this.#namespacesWithSecrets.add(namespace);
    }
  }

  async #readOwner({ controller, object }: AuditedObject): Promise<LiveObject[]> {
    const resource = controller && this.cache.readable(qualifiedKind(controller));
    if (!resource || resource.kind === "Secret") return [];
    const owner = await this.client.get(resource, controller.name, object.namespace).catch(asClusterError);
    return owner && "metadata" in owner && owner.metadata.uid === controller.uid ? [owner] : [];
  }

  #controllerOf({ controller }: AuditedObject): AuditedObject | undefined {
    return controller && this.#byUid.get(controller.uid);
  }

  #add({ file, bytes, objects }: Batch): void {
    if (objects.length === 0) return;
    const input = { file, read: () => bytes, isExpected: true };
    this.inputs.push(input);
    if (objects.some((audited) => audited.isFromOperator)) this.inputsFromOperators.push(input);
    for (const audited of objects) {
      this.#byName.set(keyOf(audited.object), audited);
      this.#byUid.set(audited.uid, audited);
      this.objects += Number(!audited.isSkipped);
    }
  }
}
