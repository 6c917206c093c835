import type { RunOptions } from "../../pipeline/options.ts";
import type { RuleOptions } from "../../pipeline/policies.ts";
import { UserError } from "../../util/errors.ts";
import { suggestion } from "../../util/nearest.ts";
import type { Settings } from "../../util/values.ts";
import type { Arguments, Flag } from "./command.ts";

export const POD_SECURITY_LEVELS = ["privileged", "baseline", "restricted"];

/** Every command that runs rules has these. */
export const RULE_FLAGS: Record<string, Flag> = {
  select: { value: "A,B", description: "Run only these: rule names, aliases, categories, all, cis, cis:5.2.2 or nsa" },
  ignore: { value: "A,B", description: "Do not run these" },
  "fail-on": {
    choices: ["error", "warning", "info", "never"],
    description: "The lowest severity that fails (default: error)",
  },
  "pod-security": {
    value: "LEVEL[:vX.Y]",
    description: "Make that level's rules errors, and turn the other Pod Security rules off",
  },
  "kubernetes-version": { value: "X.Y", description: "The target cluster (default: the newest known)" },
  admission: { description: "Judge as the cluster will: each object alone, with no baseline and no ignores" },
  policy: {
    value: "NAME|FILE",
    repeatable: true,
    description: "A module, or a file of ValidatingAdmissionPolicies, to run instead of all",
  },
};

function podSecurityOf(typed: string): Settings {
  const [level = "", ...rest] = typed.split(":");
  const version = rest.length > 0 ? rest.join(":").replace(/^(?=\d)/, "v") : "latest";
  if (!POD_SECURITY_LEVELS.includes(level)) {
    const hint = suggestion(level, POD_SECURITY_LEVELS);
    throw new UserError(`--pod-security takes ${POD_SECURITY_LEVELS.join(", ")}, not "${level}"${hint}`);
  }
  if (!/^(latest|v1\.(0|[1-9]\d*))$/.test(version))
    throw new UserError(`--pod-security takes a version such as ${level}:v1.34, not "${rest.join(":")}"`);
  return { level, version };
}

export function ruleOptionsIn(given: Arguments): RuleOptions & Pick<RunOptions, "policies"> {
  const [failOn, podSecurity] = [given.get("fail-on"), given.get("pod-security")];
  const kubernetesVersion = given.get("kubernetes-version");
  return {
    policies: given.all("policy"),
    select: given.list("select"),
    ignore: given.list("ignore"),
    admission: given.has("admission"),
    requiresSchemas: given.has("require-schemas"),
    overrides: {
      ...(failOn && { failOn }),
      ...(podSecurity && { podSecurity: podSecurityOf(podSecurity) }),
      ...(kubernetesVersion && { kubernetesVersion }),
    },
  };
}
