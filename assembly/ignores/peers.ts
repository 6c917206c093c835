/** This file reads the ignore annotations of kube-linter, kube-score, Polaris, Checkov and Kubescape, as each of them does. */
import { Node } from "../document/node";
import { Finding } from "../findings/finding";
import { Rule } from "../findings/rule";
import { Pod } from "../kubernetes/pod";
import { lowerCase } from "../text/strings";
import { Ignore } from "./ignore";

const KUBE_LINTER_CHECK = "ignore-check.kube-linter.io/";
const POLARIS = "polaris.fairwinds.com/";
const EXEMPT = "-exempt";

/** This lists each alias that stands for a part of a rule, and the path steps of which that part has one. */
const PARTS = `
checkov:CKV_K8S_10 /cpu
checkov:CKV_K8S_12 /memory
checkov:CKV_K8S_40 /runAsUser
checkov:CKV_K8S_157 /verbs
checkov:CKV_K8S_158 /verbs
checkov:CKV2_K8S_1 /verbs
checkov:CKV2_K8S_3 /verbs
kube-linter:dangling-networkpolicy /spec/podSelector
kube-linter:dangling-networkpolicypeer-podselector /ingress/ /egress/
kube-linter:liveness-port /livenessProbe/
kube-linter:pdb-max-unavailable /maxUnavailable
kube-linter:pdb-min-available /minAvailable
kube-linter:readiness-port /readinessProbe/
kube-linter:startup-port /startupProbe/
kube-linter:unset-cpu-requirements /cpu
kube-score:container-cpu-requests-equal-limits /cpu
kube-score:container-ephemeral-storage-request-equals-limit /ephemeral-storage
kube-score:container-memory-requests-equal-limits /memory
kube-score:container-resource-requests-equal-limits /cpu /memory
kube-score:networkpolicy-targets-pod /spec/podSelector
kubescape:C-0004 /memory
kubescape:C-0050 /cpu
kubescape:C-0065 /verbs
kubescape:C-0191 /verbs
kubescape:C-0268 /cpu
kubescape:C-0269 /memory
kubescape:C-0299 /spec/podSelector
polaris:cpuRequestsMissing /cpu
polaris:memoryRequestsMissing /memory
polaris:pdbMinAvailableGreaterThanHPAMinReplicas /minAvailable
`;

function peerIgnore(peer: string, annotation: Node, pod: Pod | null, check: string, reason: string = ""): Ignore {
  const ignore = new Ignore(annotation, pod, check == "" ? "" : peer + check, reason);
  ignore.peer = peer;
  return ignore;
}

function addEach(
  peer: string,
  annotation: Node,
  pod: Pod | null,
  checks: string[],
  reason: string,
  ignores: Ignore[],
): void {
  for (let i = 0; i < checks.length; i++) {
    if (checks[i] != "") ignores.push(peerIgnore(peer, annotation, pod, checks[i], reason));
  }
}

function listedIn(annotation: Node): string[] {
  return annotation.text.split(",").map<string>((check) => check.trim());
}

function kubeScoreChecks(annotation: Node): string[] {
  const checks = listedIn(annotation);
  if (checks.includes("container-resources")) checks.push("container-ephemeral-storage-request-and-limit");
  return checks;
}

export function addPeerIgnores(annotation: Node, key: string, pod: Pod | null, ignores: Ignore[]): void {
  if (key == "kube-score/ignore") addEach("kube-score:", annotation, pod, kubeScoreChecks(annotation), "", ignores);
  // The others read only the object's own annotations.
  if (pod !== null) return;
  if (key == "kube-linter.io/ignore-all") {
    ignores.push(peerIgnore("kube-linter:", annotation, null, "", annotation.text));
  } else if (key.startsWith(KUBE_LINTER_CHECK) && key != KUBE_LINTER_CHECK) {
    ignores.push(
      peerIgnore("kube-linter:", annotation, null, key.substring(KUBE_LINTER_CHECK.length), annotation.text),
    );
  } else if (key.startsWith(POLARIS) && lowerCase(annotation.text) == "true") {
    const name = key.substring(POLARIS.length);
    if (name == "exempt" || (name.endsWith(EXEMPT) && name != EXEMPT))
      ignores.push(peerIgnore("polaris:", annotation, null, name.substring(0, name.length - EXEMPT.length)));
  } else if (
    key.startsWith("checkov.io/skip") ||
    key.startsWith("bridgecrew.io/skip") ||
    key.startsWith("cortex.io/skip")
  ) {
    const text = annotation.text;
    const end = `${text}=`.indexOf("=");
    if (end > 0)
      ignores.push(peerIgnore("checkov:", annotation, null, text.substring(0, end), text.substring(end + 1)));
  }
}

/** The reason ends with the expiry, which the host enforces, since a module has no clock. */
export function addKubescapeIgnores(annotations: Node, ignores: Ignore[]): void {
  const annotation = annotations.get("kubescape.io/skip-controls");
  if (!annotation.exists()) return;
  const expiry = annotations.get("kubescape.io/skip-expiry").text;
  let reason = annotations.get("kubescape.io/skip-reason").text;
  if (expiry != "") reason = `${reason} [skip-expiry: ${expiry}]`;
  addEach("kubescape:", annotation, null, listedIn(annotation), reason, ignores);
}

function isInPart(alias: string, path: string): bool {
  // No rule of Pod Security has parts.
  if (!LOOKS_BEYOND_PODS) return true;
  const start = PARTS.indexOf(`\n${alias} `);
  if (start < 0) return true;
  const steps = PARTS.substring(start, PARTS.indexOf("\n", start + 1)).split(" ");
  for (let i = 1; i < steps.length; i++) {
    if (path.includes(steps[i])) return true;
  }
  return false;
}

/** This quick first test lets through a name that is only a part of an alias. */
export function peerMayName(ignore: Ignore, rule: Rule): bool {
  return rule.aliases.includes(ignore.name != "" ? ignore.name : ignore.peer);
}

/** `pod` is the one that the finding lies in. */
export function peerCovers(ignore: Ignore, finding: Finding, pod: Pod | null): bool {
  if (pod !== null && ignore.annotation.parent !== pod.metadata.get("annotations")) {
    const enabled = kubeScoreChecks(pod.metadata.get("annotations", "kube-score/enable"));
    if (ignore.peer == "kube-score:" && enabled.includes(ignore.name.substring(ignore.peer.length))) return false;
  }
  const aliases = finding.rule.aliases.split(" ");
  for (let i = 0; i < aliases.length; i++) {
    const isNamed = ignore.name == "" ? aliases[i].startsWith(ignore.peer) : aliases[i] == ignore.name;
    if (isNamed && isInPart(aliases[i], finding.path)) return true;
  }
  return false;
}
