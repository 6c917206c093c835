/** Reads one kubeconfig file. No error quotes it, since any line may hold a secret. */
import { dirname, resolve } from "node:path";
import { isMap } from "../../config/settings.ts";
import { causeOf, errorCode } from "../../errors.ts";
import { readInput } from "../../input/read.ts";
import { SourceText } from "../../input/source-text.ts";
import { jsonMapIn } from "../../json-map.ts";
import { ClusterError } from "./failure.ts";

export interface ClusterEntry {
  server?: string;
  "certificate-authority"?: string;
  "certificate-authority-data"?: string;
  "insecure-skip-tls-verify"?: boolean;
  "tls-server-name"?: string;
  "proxy-url"?: string;
  "disable-compression"?: boolean;
  extensions?: { name?: string; extension?: unknown }[];
}

export interface ExecEntry {
  apiVersion?: string;
  command?: string;
  args?: string[];
  env?: { name?: string; value?: string }[];
  installHint?: string;
  interactiveMode?: string;
  provideClusterInfo?: boolean;
}

export interface UserEntry {
  token?: string;
  tokenFile?: string;
  username?: string;
  password?: string;
  "client-certificate"?: string;
  "client-certificate-data"?: string;
  "client-key"?: string;
  "client-key-data"?: string;
  as?: string;
  "as-uid"?: string;
  "as-groups"?: string[];
  "as-user-extra"?: Record<string, string[]>;
  exec?: ExecEntry;
  "auth-provider"?: { name?: string; config?: Record<string, string> };
}

export interface ContextEntry {
  cluster?: string;
  user?: string;
  namespace?: string;
}

export interface Kubeconfig {
  currentContext?: string;
  clusters: Map<string, ClusterEntry>;
  users: Map<string, UserEntry>;
  contexts: Map<string, ContextEntry>;
}

/** A list of one shape stands for a list of such, and the key `*` for any key. */
type Shape = "string" | "boolean" | [Shape] | { [key: string]: Shape };

const strings = (...keys: string[]): Record<string, Shape> => Object.fromEntries(keys.map((key) => [key, "string"]));

const CLUSTER: Shape = {
  ...strings("server", "certificate-authority", "certificate-authority-data", "tls-server-name", "proxy-url"),
  "insecure-skip-tls-verify": "boolean",
  "disable-compression": "boolean",
  extensions: [strings("name")],
};

const USER: Shape = {
  ...strings("token", "tokenFile", "username", "password", "as", "as-uid"),
  ...strings("client-certificate", "client-certificate-data", "client-key", "client-key-data"),
  "as-groups": ["string"],
  "as-user-extra": { "*": ["string"] },
  "auth-provider": { name: "string", config: strings("*") },
  exec: {
    ...strings("apiVersion", "command", "installHint", "interactiveMode"),
    args: ["string"],
    env: [strings("name", "value")],
    provideClusterInfo: "boolean",
  },
};

const FILE: Shape = {
  ...strings("kind", "current-context"),
  clusters: [{ name: "string", cluster: CLUSTER }],
  users: [{ name: "string", user: USER }],
  contexts: [{ name: "string", context: strings("cluster", "user", "namespace") }],
};

function fault(place: string, cause: string): ClusterError {
  return new ClusterError("kubeconfig", `${place}: ${cause}`);
}

/** The value without its nulls, which kubectl writes for what is not set. */
function shaped(value: unknown, shape: Shape, file: string, path: string): unknown {
  const wrong = (wanted: string): ClusterError => fault(file, `${path || "a kubeconfig"} must be ${wanted}`);
  if (typeof shape === "string") {
    if (typeof value === shape) return value;
    throw wrong(shape === "string" ? "a string" : "true or false");
  }
  if (Array.isArray(shape)) {
    if (!Array.isArray(value)) throw wrong("a list");
    const zero = shape[0] === "string" ? "" : {};
    return value.map((item, index) => shaped(item ?? zero, shape[0], file, `${path}[${index}]`));
  }
  if (!isMap(value)) throw wrong("a map");
  const entries = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(
    entries.map(([key, field]) => {
      const inner = Object.hasOwn(shape, key) ? shape[key] : shape["*"];
      return [key, inner ? shaped(field, inner, file, path ? `${path}.${key}` : key) : field];
    }),
  );
}

/** kubectl reads no further. What stands before the document is blanked, so that places stay as they are. */
function firstDocument(bytes: Buffer): Buffer {
  const text = bytes.toString("latin1");
  const lead = /^(?:\xef\xbb\xbf)?(?:[ \t]*(?:[#%].*)?\r?\n)*---(?=\s|$)/.exec(text)?.[0] ?? "";
  const [document = ""] = text.slice(lead.length).split(/(?<=\n)(?:---|\.\.\.)(?=\s|$)/, 1);
  return Buffer.from(lead.replace(/./g, " ") + document, "latin1");
}

async function parse(file: string, bytes: Buffer): Promise<unknown> {
  const json = jsonMapIn(bytes.toString());
  if (json) return json;
  const { convertDocument } = await import("../../input/yaml/fallback.ts");
  const converted = convertDocument(firstDocument(bytes));
  if ("json" in converted) return JSON.parse(converted.json.toString()) ?? {};
  const { line, column } = new SourceText(file, bytes).position(converted.offset);
  throw fault(`${file}:${line}:${column}`, `this kubeconfig is not valid YAML: ${converted.error}`);
}

function byName<Entry>(file: string, list: unknown, key: string): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (const item of (list ?? []) as Record<string, unknown>[]) {
    const name = (item.name ?? "") as string;
    if (entries.has(name)) throw fault(file, `two ${key}s are named "${name}"`);
    entries.set(name, (item[key] ?? {}) as Entry);
  }
  return entries;
}

/** Paths start at the file's own folder. A command without a slash is looked for on PATH. */
function resolvePaths({ clusters, users }: Kubeconfig, folder: string): void {
  for (const cluster of clusters.values())
    cluster["certificate-authority"] &&= resolve(folder, cluster["certificate-authority"]);
  for (const user of users.values()) {
    for (const key of ["client-certificate", "client-key", "tokenFile"] as const)
      user[key] &&= resolve(folder, user[key]);
    if (user.exec?.command && /[/\\]/.test(user.exec.command)) user.exec.command = resolve(folder, user.exec.command);
  }
}

/** Undefined if there is no such file. */
export async function readKubeconfig(file: string): Promise<Kubeconfig | undefined> {
  let bytes: Buffer;
  try {
    bytes = readInput(resolve(file));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw fault(file, `cannot read this kubeconfig: ${causeOf(error)}`);
  }
  const top = shaped(await parse(file, bytes), FILE, file, "") as Record<string, unknown>;
  if (top.kind && top.kind !== "Config") throw fault(file, "this is no kubeconfig: its kind is not Config");
  const config: Kubeconfig = {
    currentContext: top["current-context"] as string | undefined,
    clusters: byName(file, top.clusters, "cluster"),
    users: byName(file, top.users, "user"),
    contexts: byName(file, top.contexts, "context"),
  };
  resolvePaths(config, dirname(file));
  return config;
}
