import type { Cluster } from "../../test/support/cluster.ts";
import { byShortName, type Definitions, type Schema } from "./openapi.ts";

export interface Cause {
  field?: string;
  reason?: string;
  message?: string;
}

export interface ServedKind {
  apiVersion: string;
  kind: string;
  /** An object of the kind is created here. */
  url: string;
}

interface Discovery {
  groupVersion: string;
  resources: { name: string; kind: string; namespaced: boolean; verbs: string[] }[];
}

export class Server {
  constructor(private readonly cluster: Cluster) {}

  async minor(): Promise<number> {
    return Number.parseInt((await this.get<{ minor: string }>("version")).minor, 10);
  }

  async definitions(): Promise<Definitions> {
    const schemas: Record<string, Schema> = {};
    for (const path of await this.groupPaths()) {
      const { components } = await this.get<{ components: { schemas: typeof schemas } }>(`openapi/v3/${path}`);
      Object.assign(schemas, components.schemas);
    }
    return byShortName(schemas);
  }

  async kinds(): Promise<ServedKind[]> {
    const kinds: ServedKind[] = [];
    for (const path of await this.groupPaths()) {
      const { groupVersion: apiVersion, resources } = await this.get<Discovery>(path);
      for (const { name, kind, namespaced, verbs } of resources) {
        if (name.includes("/") || !verbs.includes("create") || !verbs.includes("get")) continue;
        kinds.push({ apiVersion, kind, url: `/${path}${namespaced ? "/namespaces/default" : ""}/${name}` });
      }
    }
    return kinds;
  }

  /** This lists all that the server has against creating `object`. */
  async objections({ apiVersion, kind, url }: ServedKind, object: object): Promise<Cause[]> {
    const { status, body } = await this.cluster.request<{ message?: string; details?: { causes?: Cause[] } }>(
      "POST",
      `${url}?dryRun=All&fieldValidation=Strict`,
      { ...object, apiVersion, kind },
    );
    return status < 300 ? [] : (body.details?.causes ?? [{ reason: String(status), message: body.message }]);
  }

  private async groupPaths(): Promise<string[]> {
    const { paths } = await this.get<{ paths: object }>("openapi/v3");
    return Object.keys(paths)
      .filter((path) => /^(api|apis\/[^/]+)\/v\w+$/.test(path))
      .sort();
  }

  private async get<Body>(path: string): Promise<Body> {
    const { status, body } = await this.cluster.request<Body | string>("GET", `/${path}`);
    if (status !== 200) throw new Error(`the server answers ${status} for /${path}`);
    // The index of /openapi/v3 is JSON, but is not labelled so.
    return typeof body === "string" ? JSON.parse(body) : body;
  }
}
