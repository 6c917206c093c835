/** Writes a policy's README.md. It has no relative link, since Artifact Hub and kwctl show it by itself. */
import { portableYaml } from "./artifact-hub.ts";
import { imageOf, type KubewardenMetadata } from "./metadata.ts";
import type { PolicyDefinition } from "./pack.ts";
import type { PackInfo } from "./pack-info.ts";
import type { RuleDefinition } from "./rule-header.ts";

function usage(policy: PolicyDefinition, pack: PackInfo): string {
  const image = imageOf(policy.name, pack);
  const module = image ? `registry://${image}` : `${policy.name}.wasm`;
  const commands = [
    `wardpack check --policy ./${policy.name}.wasm deploy/`,
    `kwctl run --request-path review.json ${module}`,
  ];
  return `\`\`\`sh\n${commands.join("\n")}\n\`\`\``;
}

function scope({ annotations, contextAwareResources }: KubewardenMetadata): string[] {
  const [judged, read] = [annotations["io.artifacthub.resources"], contextAwareResources.map(({ kind }) => kind)];
  return [
    judged ? `At admission it asks for: ${judged}.` : "It asks for no kind at admission.",
    ...(read.length > 0 ? [`With the setting \`contextAware: true\` it also reads: ${read.join(", ")}.`] : []),
  ];
}

function settings({ settings: defaults }: PolicyDefinition): string[] {
  const general =
    "None is required. Findings at or above `failOn` deny, and other warnings reach the user as admission warnings. " +
    "`rules` sets a rule's severity and parameters, and `exemptions` lets chosen objects through.";
  if (Object.keys(defaults).length === 0) return [general];
  return [general, "This policy's defaults:", `\`\`\`yaml\n${portableYaml(defaults)}\`\`\``];
}

function ruleRow({ name, severity, podSecurity, filesOnly, summary }: RuleDefinition): string {
  const notes = [severity, podSecurity && `Pod Security ${podSecurity.level}`, filesOnly && "files only"];
  return `| \`${name}\` | ${notes.filter(Boolean).join("; ")} | ${summary.replaceAll("|", "\\|")} |`;
}

export function policyReadme(policy: PolicyDefinition, metadata: KubewardenMetadata, pack: PackInfo): string {
  const paragraphs = [
    `# ${metadata.annotations["io.artifacthub.displayName"]}`,
    policy.description,
    "The same module checks files, and runs in Kubewarden:",
    usage(policy, pack),
    ...scope(metadata),
    "## Settings",
    ...settings(policy),
    "## Rules",
    "`wardpack explain RULE` gives a rule's reasons, parameters and examples.",
    ["| Rule | In the catalogue | Summary |", "|---|---|---|", ...policy.rules.map(ruleRow)].join("\n"),
  ];
  return `${paragraphs.join("\n\n")}\n`;
}
