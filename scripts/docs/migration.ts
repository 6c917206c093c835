import { stringify } from "yaml";
import type { RuleDefinition } from "../../host/pack/compiler/rule-header.ts";
import { PEERS, type Peer } from "./peers.ts";

const INTRODUCTION = `# Migration

Each check of kube-linter, kube-score, Polaris and chant is an alias of a rule, or is listed here as left out.

1. Run \`wardpack check --verbose\` beside the old tool. Only errors fail it, and info findings are otherwise just
   counted. \`--fail-on warning\` or \`--fail-on info\` is stricter.
2. [\`wardpack init\`](init.md) carries over a \`.kube-linter.yaml\`. For the others, find the checks that you rely on below,
   and give a severity to those that are off or too mild, under either name.
3. Their [ignore annotations](adopting.md#annotations) keep working in files. What the cluster is to allow too needs an
   [exemption](settings.md#exemptions).

\`\`\`yaml
# wardpack.yaml
rules:
  kube-linter:no-liveness-probe: error
  too-few-replicas: { severity: error, min: 3 }
exemptions:
  - { rules: ["polaris:hostNetworkSet"], names: [node-exporter], reason: it reads the node's interfaces }
\`\`\`

In settings an alias stands for the whole rule, so turning off \`polaris:cpuRequestsMissing\` also silences missing memory requests.
An object without a namespace matches [other objects](settings.md#other-objects) in any. Settings in the tables go under
\`rules\`.
`;

export function checksIn(table: Record<string, unknown> = {}): string[] {
  return Object.keys(table).flatMap((key) => key.split(" "));
}

export function entryFor<T>(table: Record<string, T> | undefined, check: string): T | undefined {
  return Object.entries(table ?? {}).find(([key]) => key.split(" ").includes(check))?.[1];
}

export function mappedChecks({ prefix }: Peer, rules: RuleDefinition[]): string[] {
  const aliases = rules.flatMap((rule) => rule.aliases).filter((alias) => alias.startsWith(`${prefix}:`));
  return [...new Set(aliases.map((alias) => alias.slice(prefix.length + 1)))].sort();
}

function withDefault({ name, severity, onceConfigured, needsCompleteInput }: RuleDefinition): string {
  const shown = onceConfigured ? "off until configured" : needsCompleteInput ? "warning" : severity;
  return `[${name}](rules/${name}.md) (${shown})`;
}

function mappedRow(peer: Peer, check: string, rules: RuleDefinition[]): string {
  const ours = rules.filter(({ aliases }) => aliases.includes(`${peer.prefix}:${check}`));
  const settings = Object.entries(entryFor(peer.settings, check) ?? {}).map(
    ([rule, parameters]) =>
      `Set \`${rule}: ${stringify(parameters, { collectionStyle: "flow", flowCollectionPadding: false, lineWidth: 0 }).trim()}\`.`,
  );
  const notes = [entryFor(peer.differences, check), ...settings].filter(Boolean);
  return `| \`${check}\` | ${ours.map(withDefault).join(", ")} | ${notes.join(" ")} |\n`;
}

function section(peer: Peer, rules: RuleDefinition[]): string {
  const mapped = mappedChecks(peer, rules).map((check) => mappedRow(peer, check, rules));
  const leftOut = checksIn(peer.leftOut).map(
    (check) => `| \`${check}\` | left out | ${entryFor(peer.leftOut, check)} |\n`,
  );
  return [
    `## ${peer.title}\n`,
    `${mapped.length} mapped, ${leftOut.length || "none"} left out. ${peer.basis}\n`,
    `| Check | Rule and its default | How wardpack differs |\n|---|---|---|\n${[...mapped, ...leftOut].join("")}`,
  ].join("\n");
}

export function migrationPage(rules: RuleDefinition[]): string {
  return [INTRODUCTION, ...PEERS.map((peer) => section(peer, rules))].join("\n");
}
