import type { Flag } from "./command.ts";

/** Of every command that runs rules. host/check/setup.ts acts on them. */
export const RULE_FLAGS: Record<string, Flag> = {
  select: { value: "A,B", description: "Run only these: rule names, aliases, categories or all" },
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
  policy: { value: "NAME|FILE", repeatable: true, description: "A module to run instead of all" },
};
