/** Says which rules answer for each control of a security framework. A control is cited by its number alone. */

import { UserError } from "../util/errors.ts";
import { joinWithAnd } from "../util/words.ts";

export interface Control {
  framework: string;
  id: string;
  /** A control that manifests cannot show has none. */
  rules: string[];
  /** The rules see only a part of it, so it can fail and never pass. This says what they miss. */
  misses?: string;
  /** The rules ask for more than it does, so it can pass and never fail. */
  isLaxer?: boolean;
  /** Only the findings at a field of this name count. */
  field?: string;
}

export interface ControlResult {
  framework: string;
  id: string;
  status: "passed" | "failed" | "unknown";
  rules: string[];
  /** So many findings are reported, so many are hidden, and so many are left out for an exemption. */
  findings: number;
  hidden: number;
  exempt: number;
  /** This says why the status is unknown. */
  reason?: string;
}

/** Each row has the id, the rules with spaces between them, and what else there is to say. */
type Row = [id: string, rules?: string, more?: Pick<Control, "misses" | "isLaxer" | "field">];

const NOT_ROOT = "root-user root-not-prevented";
const SECCOMP = "seccomp-missing seccomp-unconfined";

/** The first four sections are about the control plane and the nodes, and have one row each. */
const CIS: Row[] = [
  ["1"],
  ["2"],
  ["3"],
  ["4"],
  ["5.1.1", "cluster-admin-binding"],
  ["5.1.2", "rbac-reads-secrets"],
  ["5.1.3", "rbac-wildcard"],
  ["5.1.4", "rbac-creates-pods"],
  ["5.1.5", "default-service-account rbac-default-account", { misses: "whether each default account mounts a token" }],
  ["5.1.6", "token-automounted"],
  ["5.1.7", "rbac-masters-group", { misses: "the groups in users' credentials" }],
  ["5.1.8", "rbac-escalation", { field: "verbs" }],
  ["5.1.9", "rbac-creates-volumes"],
  ["5.1.10", "rbac-node-proxy"],
  ["5.1.11", "rbac-approves-certificates"],
  ["5.1.12", "rbac-edits-webhooks"],
  ["5.1.13", "rbac-creates-tokens"],
  ["5.2.1"],
  ["5.2.2", "privileged-container"],
  ["5.2.3", "host-pid"],
  ["5.2.4", "host-ipc"],
  ["5.2.5", "host-network"],
  ["5.2.6", "privilege-escalation-allowed"],
  ["5.2.7", NOT_ROOT],
  ["5.2.8", "net-raw-kept"],
  ["5.2.9", "capability-added"],
  ["5.2.10", "capabilities-not-dropped"],
  ["5.2.11", "host-process"],
  ["5.2.12", "host-path-volume"],
  ["5.2.13", "host-port"],
  ["5.3.1"],
  ["5.3.2", "network-policy-missing"],
  ["5.4.1", "secret-read-as-env"],
  ["5.4.2"],
  ["5.5.1"],
  ["5.7.1"],
  ["5.7.2", SECCOMP],
  [
    "5.7.3",
    `privileged-container privilege-escalation-allowed ${NOT_ROOT} capabilities-not-dropped writable-root-filesystem
     ${SECCOMP} selinux-override proc-mount-unmasked unsafe-sysctl host-process`,
  ],
  ["5.7.4", "default-namespace"],
];

/** The guidance numbers nothing, so these are the ids under which Kubescape lists its controls. */
const NSA: Row[] = [
  ["C-0002", "rbac-pod-exec"],
  ["C-0005"],
  ["C-0012", "secret-in-env api-key-in-env secret-in-configmap private-key-in-configmap"],
  ["C-0013", `${NOT_ROOT} root-group`],
  ["C-0016", "privilege-escalation-allowed"],
  ["C-0017", "writable-root-filesystem"],
  ["C-0030", "pod-not-isolated"],
  ["C-0034", "token-automounted"],
  ["C-0035", "cluster-admin-binding"],
  ["C-0038", "host-pid host-ipc"],
  ["C-0041", "host-network"],
  ["C-0044", "host-port"],
  ["C-0046", "capability-added"],
  ["C-0054", "network-policy-missing"],
  ["C-0055", SECCOMP, { isLaxer: true }],
  ["C-0057", "privileged-container"],
  ["C-0058"],
  ["C-0059", "ingress-nginx-retired", { isLaxer: true }],
  ["C-0066"],
  ["C-0067"],
  ["C-0068"],
  ["C-0069"],
  ["C-0070"],
  ["C-0270", "cpu-limit-missing"],
  ["C-0271", "memory-limit-missing"],
  ["C-0292", "ingress-nginx-retired"],
];

export const FRAMEWORKS = new Map([
  ["cis", { title: "CIS Kubernetes Benchmark 1.10", rows: CIS }],
  ["nsa", { title: "NSA/CISA Kubernetes Hardening Guidance", rows: NSA }],
]);

export const CONTROLS: Control[] = [...FRAMEWORKS].flatMap(([framework, { rows }]) =>
  rows.map(([id, rules, more]) => ({ framework, id, rules: rules?.split(/\s+/) ?? [], ...more })),
);

function isInSection(id: string, section: string): boolean {
  return `${id}.`.toLowerCase().startsWith(`${section}.`.toLowerCase());
}

/** Gives the controls of `cis`, `cis:5.2` or `cis:5.2.2`, and none if no framework is meant. Throws if no rule can judge them. */
export function controlsNamed(typed: string): Control[] {
  const [, framework = "", id] = /^([^:]*)(?::(.*))?$/s.exec(typed) ?? [];
  const all = CONTROLS.filter((control) => control.framework === framework.toLowerCase());
  if (all.length === 0 || id === undefined) return all;
  const named = all.filter((control) => isInSection(control.id, id));
  if (named.some(({ rules }) => rules.length > 0)) return named;
  if (named.length > 0 || all.some((control) => control.rules.length === 0 && isInSection(id, control.id)))
    throw new UserError(`${typed} cannot be told from manifests, so no rule judges it`);
  const judged = all.filter(({ rules }) => rules.length > 0).map((control) => control.id);
  const sections = [...new Set(judged.map((each) => each.replace(/\.\d+$/, "")))];
  throw new UserError(`unknown control "${typed}"; ${framework} has rules for ${joinWithAnd(sections)}`);
}
