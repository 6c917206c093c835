/** Small packs outside the checkout. */
import { folderWith } from "../../../support/cli.ts";

export const RULE_FILE = "assembly/rules/acme/hostname-set.ts";

/** `statement` is line 13. */
export function ruleWith(statement = "", tags = "") {
  return `/**
 * Finds pods with a host name.
 *
 * It clashes.
 *
 * @severity error${tags && `\n * ${tags}`}
 * @mend Remove it.
 * @exempt Never.
 */
import { Pod, Report } from "wardpack/sdk";

export function check(pod: Pod, report: Report): void {
  ${statement}
  if (pod.spec.has("hostname")) report.add(pod.spec.get("hostname"), "hostname is set").help("remove it");
}
`;
}

export const CASES = `pass: [{ name: unset, pod: {} }]
fail: [{ name: set, pod: { hostname: a }, findings: [{ at: /hostname, message: hostname is set }] }]
`;

export function packWith(files: Record<string, string> = {}) {
  return folderWith({
    "package.json": '{"name": "acme", "version": "1.0.0"}',
    "policies/acme/policy.yaml": "description: Ours.\nrules: [acme]\n",
    [RULE_FILE]: ruleWith(),
    "test/rules/acme/hostname-set.yaml": CASES,
    ...files,
  });
}
