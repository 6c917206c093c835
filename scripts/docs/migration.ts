import { stringify } from "yaml";
import type { RuleDefinition } from "../../host/pack/compiler/rule-header.ts";
import type { Measurement, Peer } from "./peer.ts";
import { PEERS } from "./peers.ts";

const INTRODUCTION = `# Migration

Each check of kube-linter, kube-score, Polaris, chant, [Trivy](#trivy), [Checkov](#checkov) and [Kubescape](#kubescape) is an
alias of a rule, or is listed here as left out. Keep a scanner for images, signatures, and the flags and files of the control
plane and the nodes.

1. Run \`wardpack check --verbose\` beside the old tool. Only errors fail it, and info findings are otherwise just
   counted. \`--fail-on warning\` or \`--fail-on info\` is stricter.
2. [\`wardpack init\`](init.md) carries over a \`.kube-linter.yaml\`, a \`.trivyignore\` and a \`.checkov.yaml\`. Find the other
   checks that you rely on below, and give a severity to those that are off or too mild, under either name.
3. Their [ignore annotations](adopting.md#annotations) and Trivy's [comments](adopting.md#comments) keep working in files.
   What the cluster is to allow too needs an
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

const byNumber = new Intl.Collator("en", { numeric: true }).compare;

export function checksIn(table: Record<string, unknown> = {}): string[] {
  return Object.keys(table).flatMap((key) => key.split(" "));
}

export function entryFor<T>(table: Record<string, T> | undefined, check: string): T | undefined {
  return Object.entries(table ?? {}).find(([key]) => key.split(" ").includes(check))?.[1];
}

/** Says whether a key of `beyondManifests` names the check, or has a range with it. */
export function isBeyondManifests({ beyondManifests }: Peer, check: string): boolean {
  return checksIn(beyondManifests).some((range) => {
    const [first = "", last = first] = range.split("…");
    return byNumber(first, check) <= 0 && byNumber(check, last) <= 0;
  });
}

export function mappedChecks({ prefix }: Peer, rules: RuleDefinition[]): string[] {
  const aliases = rules.flatMap((rule) => rule.aliases).filter((alias) => alias.startsWith(`${prefix}:`));
  return [...new Set(aliases.map((alias) => alias.slice(prefix.length + 1)))].sort(byNumber);
}

function disagreementOn({ measured }: Peer, check: string): string {
  const [theirs = 0, ours = 0] = measured?.disagreements[check] ?? [];
  const counts = [theirs > 0 && `${theirs} missed`, ours > 0 && `${ours} extra`].filter(Boolean);
  return counts.length > 0 ? `(${counts.join(", ")})` : "";
}

function measuredSummary({ verdicts, untested, disagreements }: Measurement): string {
  const all = Object.values(disagreements);
  const missed = all.reduce((sum, [theirs]) => sum + theirs, 0);
  const extra = all.reduce((sum, [, ours]) => sum + ours, 0);
  const count = (number: number): string => number.toLocaleString("en");
  return [
    `Of ${count(verdicts)} verdicts in those tests, wardpack gives the same for ${count(verdicts - missed - extra)}.`,
    `It passes ${missed} that the scanner flags ("missed" below), and flags ${extra} that the scanner passes ("extra").`,
    untested && `No test could be read for ${inCode(untested)}.`,
    "`npx vitest run test/migration.test.ts` measures this, with each check's rules and the settings in the table.\n",
  ]
    .filter(Boolean)
    .join("\n");
}

function inCode(checks: string): string {
  return `\`${checks.replaceAll(" ", "`, `").replaceAll("…", "` to `")}\``;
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
  const differences = Object.entries(peer.differences).flatMap(([key, text]) =>
    key.split(" ").includes(check) ? text : [],
  );
  const notes = [...differences, ...settings, disagreementOn(peer, check)].filter(Boolean);
  return `| \`${check}\` | ${ours.map(withDefault).join(", ")} | ${notes.join(" ")} |\n`;
}

function section(peer: Peer, rules: RuleDefinition[]): string {
  const mapped = mappedChecks(peer, rules).map((check) => mappedRow(peer, check, rules));
  const leftOut = checksIn(peer.leftOut).map(
    (check) => `| \`${check}\` | left out | ${entryFor(peer.leftOut, check)} |\n`,
  );
  const beyond = Object.entries(peer.beyondManifests ?? {}).map(
    ([key, text]) => `| ${inCode(key)} | out of scope | ${text} |\n`,
  );
  return [
    `## ${peer.title}\n`,
    `${mapped.length} mapped, ${leftOut.length || "none"} left out. ${peer.basis}\n`,
    ...(peer.measured ? [measuredSummary(peer.measured)] : []),
    `| Check | Rule and its default | How wardpack differs |\n|---|---|---|\n${[...mapped, ...leftOut, ...beyond].join("")}`,
  ].join("\n");
}

export function migrationPage(rules: RuleDefinition[]): string {
  return [INTRODUCTION, ...PEERS.map((peer) => section(peer, rules))].join("\n");
}
