import { JsonWriter } from "../document/json-writer";
import { Node } from "../document/node";
import { ReadableKind } from "../engine/policy";
import { Resource } from "../kubernetes/resource";
import { ANY_NAMESPACE, Listing, Supply } from "../others/supply";
import { SPACE } from "../text/ascii";
import { consistsOf } from "../text/strings";
import { holdsUnit } from "../text/units";
import { callHost, HostReply } from "../wapc/host-call";

const PROBE_NAME = "wardpack-probe";

/** This answers through Kubewarden's host calls. Whatever is refused or fails is unknown. */
export class ClusterSupply extends Supply {
  private readonly listings: Map<string, Listing> = new Map<string, Listing>();
  private readonly failures: Map<string, string> = new Map<string, string>();

  /** `admitted` stands in for its stored version. With no `kinds`, no call is ever made. */
  constructor(
    private readonly admitted: Resource,
    private readonly kinds: ReadableKind[],
  ) {
    super();
  }

  isCluster(): bool {
    return true;
  }

  list(kind: string, namespace: string, label: string): Listing {
    return this.listing(kind, namespace, label, null);
  }

  listNamed(kind: string, namespace: string, name: string): Listing {
    return this.listing(kind, namespace, "", name);
  }

  private listing(kindName: string, namespace: string, label: string, name: string | null): Listing {
    const id = `${kindName} ${namespace} ${label} ${name !== null ? `=${name}` : ""}`;
    if (!this.listings.has(id)) {
      const resources: Resource[] = [];
      const failure = this.read(kindName, namespace, label, name, resources);
      this.failures.set(id, failure);
      this.listings.set(id, new Listing(id, resources, failure == "" && this.declares(kindName)));
    }
    if (this.failures.get(id) != "") this.failure = this.failures.get(id);
    return this.listings.get(id);
  }

  private declares(kindName: string): bool {
    for (let i = 0; i < this.kinds.length; i++) {
      if (this.kinds[i].answersTo(kindName)) return true;
    }
    return false;
  }

  /** This adds to `resources`, and gives the reason if not all could be read. */
  private read(kindName: string, namespace: string, label: string, name: string | null, resources: Resource[]): string {
    let failure = "";
    for (let i = 0; i < this.kinds.length; i++) {
      const kind = this.kinds[i];
      if (!kind.answersTo(kindName)) continue;
      // No object has such a name, so do not list every Secret in search of it.
      if (name == "." || name == "..") continue;
      const canGet = name !== null && isPathSafe(name) && (namespace != ANY_NAMESPACE || !kind.isNamespaced);
      const reply = canGet ? getResource(kind, namespace, name!) : listResources(kind, namespace, label);
      if (reply.error != "" && !(canGet && isNotFound(reply))) failure = `${kind.kind}: ${reply.error}`;
      const stored = canGet ? [reply.value] : reply.value.get("items").items();
      for (let j = 0; j < stored.length; j++) this.addStored(kind, stored[j], resources);
      if (this.admitted.qualifiedKind == kind.name) resources.push(this.admitted);
    }
    return failure;
  }

  private addStored(kind: ReadableKind, object: Node, resources: Resource[]): void {
    if (!object.isMap()) return;
    const resource = new Resource(object.asRoot(), kind.apiVersion, kind.kind);
    if (!resource.isSameAs(this.admitted)) resources.push(resource);
  }
}

/** The host puts a name into a URL as it is, and a name comes from the object that is being judged. */
function isPathSafe(name: string): bool {
  return name != "." && name != ".." && consistsOf(name, (code) => code > SPACE && !holdsUnit("/?#%\\", code));
}

function question(kind: ReadableKind, namespace: string): JsonWriter {
  const payload = new JsonWriter().open("{").key("api_version").string(kind.apiVersion).key("kind").string(kind.kind);
  return kind.isNamespaced && namespace != ANY_NAMESPACE ? payload.key("namespace").string(namespace) : payload;
}

function getResource(kind: ReadableKind, namespace: string, name: string): HostReply {
  if (kind.isNamespaced && !isPathSafe(namespace)) return new HostReply(Node.missing(), "that is no namespace's name");
  const payload = question(kind, namespace).key("name").string(name).key("disable_cache").raw("false").close("}");
  const reply = callHost("kubewarden", "kubernetes", "get_resource", payload);
  return reply.error != "" || reply.value.isMap() ? reply : new HostReply(Node.missing(), "the reply is no object");
}

function isNotFound(reply: HostReply): bool {
  return reply.error.includes("Cannot find ") && reply.error.includes(" named '");
}

function listResources(kind: ReadableKind, namespace: string, label: string): HostReply {
  // Without RBAC a list hangs, and stalls every policy on the server, whereas a get fails at once.
  // Only a cluster-wide grant, which a list of every namespace needs, covers a namespace that nobody has.
  const probe = getResource(kind, namespace != ANY_NAMESPACE ? namespace : PROBE_NAME, PROBE_NAME);
  if (probe.error != "" && !isNotFound(probe)) return probe;
  const payload = question(kind, namespace);
  if (label != "") payload.key("label_selector").string(label);
  const isScoped = kind.isNamespaced && namespace != ANY_NAMESPACE;
  const reply = callHost(
    "kubewarden",
    "kubernetes",
    isScoped ? "list_resources_by_namespace" : "list_resources_all",
    payload.close("}"),
  );
  return reply.error != "" || reply.value.get("items").isList()
    ? reply
    : new HostReply(Node.missing(), "the reply is no list");
}
