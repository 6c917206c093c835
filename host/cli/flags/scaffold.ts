/** Checks the flags of `scaffold`, and turns them into its options. */
import type { ScaffoldOptions } from "../../deploy/scaffold/options.ts";
import { kindsNamed, SYSTEM_NAMESPACES } from "../../model/kinds.ts";
import type { CoveredKind } from "../../model/rule-coverage.ts";
import { coveredKind } from "../../pack/compiler/coverage.ts";
import { UserError } from "../../util/errors.ts";
import type { Arguments } from "./command.ts";

export const DEFAULT_NAME = "wardpack";
export const DEFAULT_KUBEWARDEN_NAMESPACE = "kubewarden";
const DEFAULT_SERVER_IMAGE = "ghcr.io/kubewarden/adm-controller/policy-server:v1.36.0-beta.1";

const LABEL = "[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?";
const SUBDOMAIN = `${LABEL}(?:\\.${LABEL})*`;

const SERVER_FLAGS = ["server-image", "server-pull-secret", "server-insecure-source"];

/** These flags have no meaning beside certain others. */
const CONFLICTS: [flag: string, others: string[], reason: string][] = [
  ["registry", ["pins"], "each gives the modules' addresses"],
  ["namespace", ["exclude-namespace"], "an AdmissionPolicy judges one namespace"],
  ["namespace", ["context", "context-secrets"], "an AdmissionPolicy may not read other objects"],
  [
    "standalone",
    ["namespace", "exclude-namespace", "kubewarden-namespace", "policy-server", "audit-rbac", ...SERVER_FLAGS],
    "a policies.yml holds no Kubernetes resources",
  ],
];

function checkUsage(given: Arguments): void {
  const [extra] = given.positionals;
  if (extra) throw new UserError(`scaffold takes flags only, not "${extra}"; name the settings with --config`);
  for (const [flag, others, reason] of CONFLICTS) {
    const other = others.find((name) => given.has(name));
    if (other && given.has(flag)) throw new UserError(`--${flag} does not go with --${other}: ${reason}`);
  }
}

function requireName(flag: string, typed: string): string {
  if (new RegExp(`^${LABEL}$`).test(typed)) return typed;
  throw new UserError(`--${flag} takes a name of up to 63 lower-case letters, digits and inner "-", not "${typed}"`);
}

function pullSecretIn(given: Arguments): string | undefined {
  const typed = given.get("server-pull-secret");
  if (typed === undefined || new RegExp(`^${SUBDOMAIN}$`).test(typed)) return typed;
  throw new UserError(`--server-pull-secret takes the name of a Secret, not "${typed}"`);
}

function insecureSourcesIn(given: Arguments): string[] | undefined {
  const hosts = given.list("server-insecure-source");
  // The text is not repeated, since an address may hold a password.
  if (!hosts.every((host) => /^([\w.-]+|\[[\da-f:]+\])(:\d+)?$/i.test(host)))
    throw new UserError("--server-insecure-source takes HOST or HOST:PORT, with no scheme, user or path");
  return hosts.length > 0 ? hosts : undefined;
}

function operatorsOf(given: Arguments): Map<string, string[]> {
  const operators = new Map<string, string[]>();
  for (const typed of given.list("operator")) {
    const [, name, namespace, account] = new RegExp(`^([^=]+)(?:=(${LABEL})/(${SUBDOMAIN}))?$`).exec(typed) ?? [];
    if (!name) throw new UserError(`--operator takes NAME or NAME=NAMESPACE/ACCOUNT, not "${typed}"`);
    const users = account ? [`system:serviceaccount:${namespace}:${account}`] : [];
    operators.set(name, [...(operators.get(name) ?? []), ...users]);
  }
  return operators;
}

function addedKind(typed: string): CoveredKind {
  const [, word, plural] =
    new RegExp(`^(${SUBDOMAIN}/v[a-z0-9]+/[A-Z][A-Za-z0-9]*)(?:=(${LABEL}))?$`).exec(typed) ?? [];
  const [kind] = word ? kindsNamed(word) : [];
  if (!kind) throw new UserError(`--kind takes GROUP/VERSION/Kind or GROUP/VERSION/Kind=PLURAL, not "${typed}"`);
  return coveredKind({ ...kind, plural: plural ?? kind.plural });
}

export function scaffoldOptionsIn(given: Arguments): ScaffoldOptions {
  checkUsage(given);
  const nameAt = (flag: string, otherwise = ""): string => requireName(flag, given.get(flag) ?? otherwise);
  const kubewardenNamespace = nameAt("kubewarden-namespace", DEFAULT_KUBEWARDEN_NAMESPACE);
  const namespace = given.has("namespace") ? nameAt("namespace") : undefined;
  const reserved = [...SYSTEM_NAMESPACES, kubewardenNamespace];
  if (namespace && reserved.includes(namespace))
    throw new UserError(`--namespace: a policy in ${namespace} could keep the cluster or Kubewarden from recovering`);
  const excluded = given.list("exclude-namespace").map((typed) => requireName("exclude-namespace", typed));
  return {
    name: nameAt("name", DEFAULT_NAME),
    mode: given.get("mode") === "protect" ? "protect" : "monitor",
    namespace,
    isStandalone: given.has("standalone"),
    excludedNamespaces: [...new Set([...reserved, ...excluded])],
    kubewardenNamespace,
    policyServer: nameAt("policy-server", "default"),
    serverImage: given.get("server-image") ?? DEFAULT_SERVER_IMAGE,
    serverPullSecret: pullSecretIn(given),
    serverInsecureSources: insecureSourcesIn(given),
    operators: operatorsOf(given),
    addedKinds: given.list("kind").map(addedKind),
    skippedKinds: given.list("skip-kind"),
    isPerRule: given.has("per-rule"),
    wantsContext: given.has("context") || given.has("context-secrets"),
    readsSecrets: given.has("context-secrets"),
    wantsAuditRbac: given.has("audit-rbac"),
  };
}
