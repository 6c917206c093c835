/** Lists the objects to audit, and keeps of each what tells who made it. */
import type { Input } from "../check/inputs.ts";
import type { Finding } from "../check/results.ts";
import type { ClusterClient, ListQuery, LiveObject, OwnerReference } from "../cluster/client.ts";
import type { ApiResource } from "../cluster/discovery.ts";
import { asClusterError } from "../cluster/failure.ts";
import { condition, valueAt } from "../cluster/fields.ts";
import { controllerOf, isMadeFromTemplate, qualifiedKind } from "../cluster/kinds.ts";
import { resourceName } from "../cluster/scope.ts";
import { type Knowledge, listOf } from "../live/knowledge.ts";
import type { Progress } from "../report/progress.ts";
import type { Question } from "../runtime/checker.ts";

const SECRET_REFERENCE = /"secret(?:Ref|KeyRef)?":/;

export interface Member {
  object: Finding["object"];
  uid?: string;
  controller?: OwnerReference;
  isMadeFromTemplate: boolean;
  /** Whether its findings are nothing that the user could or need mend. */
  isPassedOver: boolean;
}

/** An earlier revision or run shows a template as it once was. */
function isOver(object: LiveObject): boolean {
  if (object.kind === "Job") return ["Complete", "Failed"].some((type) => condition(object, type, "True"));
  if (object.kind === "Pod") return ["Succeeded", "Failed"].includes(String(valueAt(object, "status.phase")));
  const isRevision = object.kind === "ReplicaSet" || object.kind === "ReplicationController";
  return isRevision && valueAt(object, "spec.replicas") === 0;
}

/** The API server writes these again at every start. */
function isDefaultRbac({ apiVersion, metadata }: LiveObject): boolean {
  return (
    apiVersion.startsWith("rbac.authorization.k8s.io/") &&
    metadata.labels?.["kubernetes.io/bootstrapping"] === "rbac-defaults"
  );
}

function memberOf(live: LiveObject): Member {
  const { apiVersion, kind, metadata } = live;
  const controller = controllerOf(live);
  return {
    object: { apiVersion, kind, namespace: metadata.namespace, name: metadata.name },
    uid: metadata.uid,
    controller,
    isMadeFromTemplate: isMadeFromTemplate(live),
    isPassedOver: controller ? isOver(live) : isDefaultRbac(live),
  };
}

function keyOf(object: Finding["object"]): string {
  return `${qualifiedKind(object)} ${object.namespace ?? ""} ${object.name}`;
}

export class Inventory {
  /** A page of a listing each. */
  readonly inputs: Input[] = [];
  objects = 0;
  /** Those of the objects that name a Secret. */
  readonly #namespacesWithSecrets = new Set<string>();
  readonly #byName = new Map<string, Member>();
  readonly #byUid = new Map<string | undefined, Member>();

  constructor(
    private readonly client: ClusterClient,
    private readonly knowledge: Knowledge,
  ) {}

  /** What the rules will ask beyond the listings. Knowing it beforehand saves running them twice. */
  get likelyQuestions(): Question[] {
    return [...this.#namespacesWithSecrets].map((namespace) => ({ kind: "Secret", namespace }));
  }

  memberNamed(object: Finding["object"]): Member {
    return this.#byName.get(keyOf(object)) ?? { object, isMadeFromTemplate: false, isPassedOver: false };
  }

  /** The member, then each that controls the one before. */
  lineOf(member: Member): Member[] {
    const line = [member];
    for (let above = this.#controllerOf(member); above && !line.includes(above); above = this.#controllerOf(above))
      line.push(above);
    return line;
  }

  async list(resources: ApiResource[], query: ListQuery, progress: Progress): Promise<void> {
    let [kinds, seen] = [0, 0];
    const listOne = async (resource: ApiResource): Promise<Input[]> => {
      try {
        const pages = await this.client.pages(resource, query, ({ bytes, items }) => {
          seen += items.length;
          progress.show(() => `Reading the cluster: ${seen} objects, ${kinds} of ${resources.length} kinds done`);
          if (SECRET_REFERENCE.test(bytes.toString("latin1"))) this.#noteSecretUsers(items);
          return { bytes, members: items.map(memberOf) };
        });
        if (!query.selector) this.knowledge.has(resource, query.namespace);
        const filled = pages.filter(({ members }) => members.length > 0);
        for (const member of filled.flatMap(({ members }) => members)) this.#add(member, true);
        return filled.map(({ bytes }) => ({ file: resourceName(resource), read: () => bytes, isExpected: true }));
      } catch (error) {
        this.knowledge.lacks(resource, query.namespace, asClusterError(error));
        return [];
      } finally {
        kinds++;
      }
    };
    this.inputs.push(...(await Promise.all(resources.map(listOne))).flat());
  }

  /** Reads the owners that a selector or a namespace left out. A fault stays with an object whose owner cannot be read. */
  async findOwners(): Promise<void> {
    const tried = new Set<string>();
    for (let members = [...this.#byName.values()]; members.length > 0; ) {
      const orphans = members.filter((member) => {
        const uid = member.controller?.uid;
        return uid !== undefined && !this.#byUid.has(uid) && !tried.has(uid) && tried.add(uid);
      });
      const owners = (await Promise.all(orphans.map((orphan) => this.#readOwner(orphan)))).flat();
      if (owners.length > 0) this.knowledge.objects.push(listOf(owners));
      members = owners.map(memberOf);
      for (const member of members) this.#add(member, false);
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
    const resource = controller && this.knowledge.readable(qualifiedKind(controller));
    if (!resource || resource.kind === "Secret") return [];
    const owner = await this.client.get(resource, controller.name, object.namespace).catch(asClusterError);
    return owner && "metadata" in owner && owner.metadata.uid === controller.uid ? [owner] : [];
  }

  #controllerOf({ controller }: Member): Member | undefined {
    return controller && this.#byUid.get(controller.uid);
  }

  #add(member: Member, isAudited: boolean): void {
    this.#byName.set(keyOf(member.object), member);
    this.#byUid.set(member.uid, member);
    this.objects += Number(isAudited && !member.isPassedOver);
  }
}
