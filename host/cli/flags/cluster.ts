/** Every command that reads a cluster has these flags, which are kubectl's. */
import type { ConnectOptions } from "../../cluster/client/client.ts";
import { parseDuration } from "../../cluster/client/duration.ts";
import { selectorFault } from "../../cluster/client/selector.ts";
import type { ConnectionOptions } from "../../cluster/context/connection.ts";
import { printNote } from "../../report/output.ts";
import { UserError } from "../../util/errors.ts";
import type { Arguments, Flag } from "./command.ts";

const LONGEST_DURATION_MS = 24 * 3_600_000;
const NAMESPACE = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/;

export const CLUSTER_FLAGS = {
  kubeconfig: { value: "FILE", description: "The kubeconfig (default: KUBECONFIG, or ~/.kube/config)" },
  context: { value: "NAME", description: "The kubeconfig's context (default: the current one)" },
  "request-timeout": { value: "DURATION", description: "The limit for each request; 0 for none (default: 30s)" },
} satisfies Record<string, Flag>;

export const SCOPE_FLAGS = {
  selector: { short: "l", value: "SELECTOR", description: "Only objects with these labels, as in app=shop,tier!=db" },
  namespace: { short: "n", value: "NAME", description: "Only this namespace" },
  "all-namespaces": { short: "A", description: "Every namespace, whatever --namespace says" },
} satisfies Record<string, Flag>;

export const EXCLUSION_FLAGS = {
  "exclude-group": { value: "GROUP", repeatable: true, description: 'An API group to leave out, or "core"' },
  "exclude-kind": { value: "KIND[.GROUP]", repeatable: true, description: "A kind to leave out" },
} satisfies Record<string, Flag>;

/** These limit what rules may see of the cluster. */
export const READING_FLAGS = {
  ...EXCLUSION_FLAGS,
  "read-secrets": { description: "Fetch Secrets whole, so that their keys are checked, and not only their names" },
} satisfies Record<string, Flag>;

export function durationIn(given: Arguments, flag: string): number | undefined {
  const typed = given.get(flag);
  if (typed === undefined) return undefined;
  const milliseconds = parseDuration(typed);
  if (milliseconds !== undefined && milliseconds <= LONGEST_DURATION_MS) return milliseconds;
  throw new UserError(`--${flag} takes a duration of up to 24h, such as 30s or 5m, not "${typed}"`);
}

export function clientOptionsIn(given: Arguments): ConnectOptions {
  return {
    kubeconfig: given.get("kubeconfig"),
    context: given.get("context"),
    timeoutMs: durationIn(given, "request-timeout"),
  };
}

/** Gives undefined for all namespaces. `usual` holds if neither flag is given. */
export function namespaceIn(given: Arguments, usual?: string): string | undefined {
  const typed = given.get("namespace");
  if (typed !== undefined && !NAMESPACE.test(typed))
    throw new UserError(`--namespace takes one name of lower-case letters, digits and "-", not "${typed}"`);
  return given.has("all-namespaces") ? undefined : (typed ?? usual);
}

export function selectorsIn(given: Arguments): string[] {
  for (const selector of given.all("selector")) {
    const fault = selectorFault(selector);
    if (fault) throw new UserError(`the selector "${selector}" is not valid: ${fault}`);
  }
  return [...new Set(given.all("selector"))];
}

export function connectionOptionsIn(given: Arguments, isAudit: boolean): ConnectionOptions {
  return {
    isLive: isAudit,
    namespace: namespaceIn(given) ?? (given.has("all-namespaces") ? "" : undefined),
    connect: clientOptionsIn(given),
    kubernetesVersion: given.get("kubernetes-version"),
    excludedGroups: given.list("exclude-group"),
    excludedKinds: given.list("exclude-kind"),
    readsSecrets: given.has("read-secrets"),
    onNote: printNote,
  };
}
