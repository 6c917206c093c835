/** Reads a cluster. Every failure is a ClusterError. */

import { groupOf } from "../../util/api-version.ts";
import { isMap, textAt } from "../../util/values.ts";
import { apiPath, type Discovery, discover, type ResourceAddress } from "./discovery.ts";
import { asClusterError, ClusterError } from "./failure.ts";
import { findTarget, type Target, type TargetOptions } from "./kubeconfig.ts";
import { type Fields, mapsIn, parseReply, unexpected } from "./replies.ts";
import { Transport, type TransportOptions } from "./transport.ts";

const DEFAULT_TIMEOUT_MS = 30_000;
const PAGE_SIZE = 500;
const METADATA_LIST = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1";
const TABLE = "application/json;as=Table;g=meta.k8s.io;v=v1";

export type ConnectOptions = TargetOptions & Partial<TransportOptions>;

export interface OwnerReference {
  apiVersion: string;
  kind: string;
  name: string;
  uid: string;
  controller?: boolean;
}

export interface LiveObject extends Fields {
  apiVersion: string;
  kind: string;
  metadata: Fields & {
    name: string;
    namespace?: string;
    uid?: string;
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
    ownerReferences?: OwnerReference[];
  };
}

export interface ListQuery {
  /** The default is all namespaces. A cluster-scoped kind ignores it. */
  namespace?: string;
  selector?: string;
  /** A server that cannot do this sends whole objects, but is never asked for whole Secrets or ConfigMaps. */
  metadataOnly?: boolean;
  /** This needs a namespace. It avoids metadata, where `kubectl apply` leaves a copy of a Secret's values. */
  namesOnly?: boolean;
  pageSize?: number;
}

export interface Page {
  /** These are the bytes that the server sent, in which an item may lack its apiVersion and kind. */
  bytes: Buffer;
  /** Each has the apiVersion and kind of the resource. */
  items: LiveObject[];
}

export interface ServerVersion {
  major: number;
  minor: number;
  /** An example is `v1.34.3-eks-1`. */
  gitVersion: string;
}

export function isSecretOrConfigMap({ apiVersion, kind }: ResourceAddress): boolean {
  return apiVersion === "v1" && (kind === "Secret" || kind === "ConfigMap");
}

function pathOf({ apiVersion, plural, namespaced }: ResourceAddress, namespace?: string): string {
  const scope = namespaced && namespace ? `/namespaces/${encodeURIComponent(namespace)}` : "";
  return `${apiPath(apiVersion)}${scope}/${encodeURIComponent(plural)}`;
}

function asObject(fields: Fields, { apiVersion, kind }: ResourceAddress): LiveObject {
  if (!isMap(fields.metadata)) throw unexpected("an object with metadata");
  return Object.assign(fields, { apiVersion, kind }) as LiveObject;
}

function itemsIn(reply: Fields, { namesOnly, namespace }: ListQuery): Fields[] {
  if (!(namesOnly ? reply.kind === "Table" : "items" in reply)) throw unexpected("a list");
  if (!namesOnly) return mapsIn(reply.items, "a list");
  return mapsIn(reply.rows, "a list").map(({ cells }) => ({
    metadata: { name: (cells as unknown[])?.[0], namespace },
  }));
}

export class ClusterClient {
  /** A pod's own service account has no context. */
  readonly context: string | undefined;
  /** This is the context's namespace, or `default`. */
  readonly namespace: string;
  /** The address holds no credentials. */
  readonly server: string;
  #discovering: Promise<Discovery> | undefined;

  constructor(
    { context, namespace, server }: Target,
    private readonly transport: Transport,
  ) {
    this.context = context;
    this.namespace = namespace;
    this.server = server.origin + server.pathname.replace(/\/+$/, "");
  }

  async version(): Promise<ServerVersion> {
    const reply = parseReply(await this.transport.get("/version"));
    const gitVersion = textAt(reply, "gitVersion") ?? "";
    // Providers write the minor version as "34+". A server that emulates an older version serves that one's APIs.
    const number = (name: string): number =>
      Number.parseInt(textAt(reply, `emulation${name}`) ?? textAt(reply, name.toLowerCase()) ?? "", 10);
    const [major, minor] = [number("Major"), number("Minor")];
    if (Number.isNaN(major + minor)) throw unexpected("a version");
    return { major, minor, gitVersion };
  }

  /** The answer is never cached, but concurrent callers share it. */
  discover(): Promise<Discovery> {
    this.#discovering ??= discover(this.transport).finally(() => {
      this.#discovering = undefined;
    });
    return this.#discovering;
  }

  async list(resource: ResourceAddress, query: ListQuery = {}): Promise<LiveObject[]> {
    return (await this.pages(resource, query, (page) => page.items)).flat();
  }

  /**
   * Returns what `keep` takes from each page of a complete listing. An expired listing starts again, once, so `keep`
   * may see an object twice, though the result has it once. A kind that the cluster no longer serves has no pages.
   */
  async pages<Kept>(resource: ResourceAddress, query: ListQuery, keep: (page: Page) => Kept): Promise<Kept[]> {
    let { metadataOnly } = query;
    let hasRestarted = false;
    for (;;) {
      try {
        return await this.#readPages(resource, { ...query, metadataOnly }, keep);
      } catch (error) {
        const { reason } = asClusterError(error);
        if (reason === "expired" && !hasRestarted) hasRestarted = true;
        else if (reason === "not-acceptable" && metadataOnly && !isSecretOrConfigMap(resource)) metadataOnly = false;
        else if (reason === "not-found" && (await this.#isGone(resource))) return [];
        else throw error;
      }
    }
  }

  /** Returns undefined if the server says that there is no such object. */
  async get(resource: ResourceAddress, name: string, namespace?: string): Promise<LiveObject | undefined> {
    // No object can have such a name, and a proxy might resolve it to another path.
    if ([name, namespace ?? "any"].some((part) => /^\.{0,2}$|[/%]/.test(part))) return undefined;
    try {
      const path = `${pathOf(resource, namespace ?? this.namespace)}/${encodeURIComponent(name)}`;
      return asObject(parseReply(await this.transport.get(path)), resource);
    } catch (error) {
      if (asClusterError(error).reason === "not-found") return undefined;
      throw error;
    }
  }

  /** Aborts the requests that are under way. */
  close(): void {
    this.transport.close();
  }

  async #readPages<Kept>(resource: ResourceAddress, query: ListQuery, keep: (page: Page) => Kept): Promise<Kept[]> {
    const parameters = new URLSearchParams({ limit: String(query.pageSize ?? PAGE_SIZE) });
    if (query.selector) parameters.set("labelSelector", query.selector);
    if (query.namesOnly) parameters.set("includeObject", "None");
    const form = query.namesOnly ? TABLE : query.metadataOnly ? METADATA_LIST : undefined;
    const kept: Kept[] = [];
    const tokens = new Set<string>();
    for (;;) {
      const path = `${pathOf(resource, query.namespace)}?${parameters}`;
      const bytes = await this.transport.get(path, form);
      const reply = parseReply(bytes);
      kept.push(keep({ bytes, items: itemsIn(reply, query).map((item) => asObject(item, resource)) }));
      const next = textAt(reply.metadata, "continue");
      if (!next) return kept;
      if (tokens.has(next)) throw new ClusterError("bad-reply", "the server sends the same page again and again");
      tokens.add(next);
      parameters.set("continue", next);
    }
  }

  async #isGone({ apiVersion, plural }: ResourceAddress): Promise<boolean> {
    const group = groupOf(apiVersion);
    const { resources, failures } = await this.discover();
    if (failures.some((failure) => (failure.group ?? group) === group)) return false;
    return !resources.some((resource) => resource.group === group && resource.plural === plural);
  }
}

/** Reads the kubeconfig and gets credentials, so any prompt comes now. The server is not asked anything yet. */
export async function connect(options: ConnectOptions = {}): Promise<ClusterClient> {
  const { timeoutMs = DEFAULT_TIMEOUT_MS, env = process.env } = options;
  const target = await findTarget(options);
  const transport = new Transport(target, { ...options, timeoutMs, env });
  await transport.logIn();
  return new ClusterClient(target, transport);
}
