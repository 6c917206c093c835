/** Reads one kubeconfig file. No error quotes it, since any line may hold a secret. */

import { dirname, resolve } from "node:path";
import * as v from "valibot";
import { SourceText } from "../../model/source-text.ts";
import { readTextFile } from "../../system/read.ts";
import { causeOf, errorCode } from "../../util/errors.ts";
import { isMap, jsonMapIn } from "../../util/values.ts";
import { formatLocation } from "../../util/words.ts";
import { ClusterError } from "./failure.ts";

/** kubectl writes null for what is not set. */
function optional<Schema extends v.GenericSchema>(schema: Schema) {
  return v.optional(
    v.pipe(
      v.nullable(schema),
      v.transform((value) => value ?? undefined),
    ),
  );
}

/** Each schema has a message of ours, because valibot's own would quote the value. Its objects accept lists. */
const A_MAP = v.custom<Record<string, unknown>>(isMap, "a map");
const map = <Entries extends v.ObjectEntries>(entries: Entries) => v.pipe(A_MAP, v.looseObject(entries));
const mapOf = <Value extends v.GenericSchema>(value: Value) => v.pipe(A_MAP, v.record(v.string(), value));
const optionalList = <Item extends v.GenericSchema>(item: Item) => optional(v.array(item, "a list"));
const maps = <Entries extends v.ObjectEntries>(entries: Entries) => optionalList(v.nullable(map(entries), {} as never));
const TEXT = optional(v.string("a string"));
const TEXTS = optionalList(v.nullable(v.string("a string"), ""));
const FLAG = optional(v.boolean("true or false"));

const CLUSTER = map({
  server: TEXT,
  "certificate-authority": TEXT,
  "certificate-authority-data": TEXT,
  "insecure-skip-tls-verify": FLAG,
  "tls-server-name": TEXT,
  "proxy-url": TEXT,
  "disable-compression": FLAG,
  extensions: maps({ name: TEXT, extension: v.optional(v.unknown()) }),
});

const EXEC = map({
  apiVersion: TEXT,
  command: TEXT,
  args: TEXTS,
  env: maps({ name: TEXT, value: TEXT }),
  installHint: TEXT,
  interactiveMode: TEXT,
  provideClusterInfo: FLAG,
});

const USER = map({
  token: TEXT,
  tokenFile: TEXT,
  username: TEXT,
  password: TEXT,
  "client-certificate": TEXT,
  "client-certificate-data": TEXT,
  "client-key": TEXT,
  "client-key-data": TEXT,
  as: TEXT,
  "as-uid": TEXT,
  "as-groups": TEXTS,
  "as-user-extra": optional(mapOf(TEXTS)),
  exec: optional(EXEC),
  "auth-provider": optional(map({ name: TEXT, config: optional(mapOf(TEXT)) })),
});

const CONTEXT = map({ cluster: TEXT, user: TEXT, namespace: TEXT });

const FILE = map({
  kind: TEXT,
  "current-context": TEXT,
  clusters: maps({ name: TEXT, cluster: optional(CLUSTER) }),
  users: maps({ name: TEXT, user: optional(USER) }),
  contexts: maps({ name: TEXT, context: optional(CONTEXT) }),
});

export type ClusterEntry = v.InferOutput<typeof CLUSTER>;
export type ExecEntry = v.InferOutput<typeof EXEC>;
export type UserEntry = v.InferOutput<typeof USER>;

export interface Kubeconfig {
  currentContext?: string;
  clusters: Map<string, ClusterEntry>;
  users: Map<string, UserEntry>;
  contexts: Map<string, v.InferOutput<typeof CONTEXT>>;
}

function fault(place: string, cause: string): ClusterError {
  return new ClusterError("kubeconfig", `${place}: ${cause}`);
}

function validated(file: string, value: unknown): v.InferOutput<typeof FILE> {
  const { success, output, issues } = v.safeParse(FILE, value, { abortEarly: true });
  if (success) return output;
  const [{ path = [], message }] = issues;
  const place = path.map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
  throw fault(file, `${place.slice(1) || "a kubeconfig"} must be ${message}`);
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
  const { convertDocument } = await import("../../document/yaml/to-json.ts");
  const converted = convertDocument(firstDocument(bytes));
  if ("json" in converted) return JSON.parse(converted.json.toString()) ?? {};
  const place = formatLocation({ file, ...new SourceText(file, bytes).position(converted.offset) });
  throw fault(place, `this kubeconfig is not valid YAML: ${converted.error}`);
}

function byName<Item>(file: string, list: unknown, key: string): Map<string, Item> {
  const entries = new Map<string, Item>();
  for (const item of (list ?? []) as Record<string, unknown>[]) {
    const name = (item.name ?? "") as string;
    if (entries.has(name)) throw fault(file, `two ${key}s are named "${name}"`);
    entries.set(name, (item[key] ?? {}) as Item);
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

/** Returns undefined if there is no such file. */
export async function readKubeconfig(file: string): Promise<Kubeconfig | undefined> {
  let bytes: Buffer;
  try {
    bytes = readTextFile(resolve(file));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw fault(file, `cannot read this kubeconfig: ${causeOf(error)}`);
  }
  const top = validated(file, await parse(file, bytes));
  if (top.kind && top.kind !== "Config") throw fault(file, "this is no kubeconfig: its kind is not Config");
  const config: Kubeconfig = {
    currentContext: top["current-context"],
    clusters: byName(file, top.clusters, "cluster"),
    users: byName(file, top.users, "user"),
    contexts: byName(file, top.contexts, "context"),
  };
  resolvePaths(config, dirname(file));
  return config;
}
