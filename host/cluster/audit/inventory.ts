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
import { type Member, memberOf } from "./member.ts";

const SECRET_REFERENCE = /"secret(?:Ref|KeyRef)?":/;

interface Batch {
  file: string;
  bytes: Buffer;
  members: Member[];
}

function keyOf(object: Finding["object"]): string {
  return `${qualifiedKind(object)} ${object.namespace ?? ""} ${object.name}`;
}

export class Inventory {
  /** A page of a listing each. */
  readonly inputs: Input[] = [];
  /** Those of `inputs` that hold something which an operator has made. */
  readonly inputsWithProducts: Input[] = [];
  objects = 0;
  /** Those of the objects that name a Secret. */
  readonly #namespacesWithSecrets = new Set<string>();
  readonly #byName = new Map<string, Member>();
  readonly #byUid = new Map<string | undefined, Member>();

  constructor(
    private readonly client: ClusterClient,
    private readonly cache: ClusterCache,
  ) {}

  /** What the rules will ask beyond the listings. Knowing it beforehand saves running them twice. */
  get likelyQuestions(): Question[] {
    return [...this.#namespacesWithSecrets].map((namespace) => ({ kind: "Secret", namespace }));
  }

  memberNamed(object: Finding["object"]): Member {
    return this.#byName.get(keyOf(object)) ?? { object };
  }

  /** The member, then each that controls the one before. */
  ownerChainOf(member: Member): Member[] {
    const line = [member];
    for (let above = this.#controllerOf(member); above && !line.includes(above); above = this.#controllerOf(above))
      line.push(above);
    return line;
  }

  async list(resources: ApiResource[], query: ListQuery, progress?: ProgressSink): Promise<void> {
    let [kinds, seen] = [0, 0];
    const listOne = async (resource: ApiResource): Promise<Batch[]> => {
      try {
        const pages = await this.client.pages(resource, query, ({ bytes, items }) => {
          seen += items.length;
          progress?.show(() => `Reading the cluster: ${seen} objects, ${kinds} of ${resources.length} kinds done`);
          if (SECRET_REFERENCE.test(bytes.toString("latin1"))) this.#noteSecretUsers(items);
          return { file: resourceName(resource), bytes, members: items.map(memberOf) };
        });
        if (!query.selector) this.cache.has(resource, query.namespace);
        return pages;
      } catch (error) {
        this.cache.lacks(resource, query.namespace, asClusterError(error));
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
    for (let members = [...this.#byName.values()]; members.length > 0; ) {
      const orphans = members.filter((member) => {
        const uid = member.controller?.uid;
        return uid !== undefined && !this.#byUid.has(uid) && !tried.has(uid) && tried.add(uid);
      });
      const owners = (await Promise.all(orphans.map((orphan) => this.#readOwner(orphan)))).flat();
      members = owners.map(memberOf);
      this.#add({ file: "owners", bytes: listOf(owners), members });
    }
  }

  #noteSecretUsers(items: LiveObject[]): void {
    for (const { metadata, spec } of items) {
      const { namespace = "" } = metadata;
      if (namespace && !this.#namespacesWithSecrets.has(namespace) && SECRET_REFERENCE.test(JSON.stringify(spec)))
        this.#namespacesWithSecrets.add(namespace);
    }
  }

  async #readOwner({ controller, object }: Member): Promise<LiveObject[]> {
    const resource = controller && this.cache.readable(qualifiedKind(controller));
    if (!resource || resource.kind === "Secret") return [];
    const owner = await this.client.get(resource, controller.name, object.namespace).catch(asClusterError);
    return owner && "metadata" in owner && owner.metadata.uid === controller.uid ? [owner] : [];
  }

  #controllerOf({ controller }: Member): Member | undefined {
    return controller && this.#byUid.get(controller.uid);
  }

  #add({ file, bytes, members }: Batch): void {
    if (members.length === 0) return;
    const input = { file, read: () => bytes, isExpected: true };
    this.inputs.push(input);
    if (members.some((member) => member.isFromOperator)) this.inputsWithProducts.push(input);
    for (const member of members) {
      this.#byName.set(keyOf(member.object), member);
      this.#byUid.set(member.uid, member);
      this.objects += Number(!member.isPassedOver);
    }
  }
}
