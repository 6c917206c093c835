import { stringify } from "yaml";
import type { RuleDefinition } from "../../host/pack/compiler/rule-header.ts";
import type { Measurement, Peer } from "./peer.ts";
import { PEERS } from "./peers.ts";

const INTRODUCTION = `# Coming from another tool

Each check of kube-linter, kube-score, Polaris, chant, Trivy, Checkov and Kubescape is an [alias of a rule](#checks-by-rule), or is
[left out](#checks-that-are-left-out) for a reason. Search this page for the check's name, or pass it to \`wardpack explain\`.

1. Run \`wardpack init\`, which carries over the settings of kube-linter, Trivy and Checkov. Your
   [ignore annotations and comments](ignores.md#other-tools-ignores) keep working.
2. Run \`wardpack check --verbose\` beside the old tool. Only errors fail it, unless you add \`--fail-on warning\`.
3. Give a severity to the checks that you rely on and that are off or too mild, under either name.

\`\`\`yaml
# wardpack.yaml
rules:
  kube-linter:no-liveness-probe: error
  too-few-replicas: { severity: error, min: 3 }
\`\`\`

An alias stands for the whole rule, so turning off \`polaris:cpuRequestsMissing\` also silences missing memory requests.

## Carrying over settings

\`wardpack init\` reads \`.kube-linter.yaml\`, \`.trivyignore\`, \`.trivyignore.yaml\` and \`.checkov.yaml\`. \`--from FILE\` names another file,
which counts as kube-linter's unless its name contains \`trivy\` or \`checkov\`. Whatever cannot be carried over exactly is listed with the
reason. Where two tools give a rule different severities, the stricter wins.

| In the other tool | In \`wardpack.yaml\` |
|---|---|
| A check that kube-linter or Checkov runs | Its rules are errors, or warnings where Checkov's \`soft-fail\` settings let it pass |
| A check that Trivy runs | Its rules keep their defaults |
| A check that is skipped, as by \`exclude\`, \`doNotAutoAddDefaults\` or \`skip-check\` | Its rules are off, unless a check that still runs shares them. A scanner's skip leaves the validity rules on |
| A skip with paths or an expiry, or Checkov's \`skip-path\` | An entry of \`ignores\` |
| kube-linter's \`ignorePaths\` | \`exclude\` |
| A custom check of kube-linter | The parameters of the matching rule, such as \`label-missing\` for \`required-label\` |

Regular expressions become globs, so only simple ones are carried over. For a custom check that has no matching rule,
[write your own](guides/own-rules.md).
`;

const MEASURING = `The scanners' figures come from \`npx vitest run test/migration.test.ts\`, which runs each check's rules on the
scanner's own tests, from [its checkout](architecture.md#tests). A verdict is *missed* if only the scanner flags it, and *extra* if only wardpack does.
`;

const BY_RULE = `## Checks by rule

Each entry gives the rule, its default severity and the checks that it stands for. Below that, it says how the rule differs from
each tool, and what to put under \`rules\` to match a check. These differences concern many rules, and are not repeated:
`;

/** A difference that this many entries share is stated once, above them all. */
const COMMON = 5;

interface Check {
  peer: Peer;
  id: string;
  /** Each of these is one sentence on a difference. */
  notes: string[];
  /** Each of these is an entry of `rules`, in YAML, that gives the check's behaviour. */
  settings: string[];
}

/** These checks, of any tool, are aliases of exactly these rules. */
interface Entry {
  rules: RuleDefinition[];
  checks: Check[];
}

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

function grouped<T>(items: T[], keyOf: (item: T) => string): [key: string, items: T[]][] {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups];
}

function inCode(checks: string): string {
  return `\`${checks.replaceAll(" ", "`, `").replaceAll("…", "` to `")}\``;
}

function measuredSummary({ verdicts, untested, disagreements }: Measurement): string {
  const all = Object.values(disagreements);
  const missed = all.reduce((sum, [theirs]) => sum + theirs, 0);
  const extra = all.reduce((sum, [, ours]) => sum + ours, 0);
  const count = (number: number): string => number.toLocaleString("en");
  const agreement = `wardpack agrees on ${count(verdicts - missed - extra)} of ${count(verdicts)} verdicts, with ${missed} missed and ${extra} extra.`;
  return untested ? `${agreement} No test could be read for ${inCode(untested)}.` : agreement;
}

function aboutTool(peer: Peer, rules: RuleDefinition[]): string {
  const counts = `${mappedChecks(peer, rules).length} mapped, ${checksIn(peer.leftOut).length || "none"} left out`;
  return `- **${peer.title}** (${counts}). ${peer.basis}${peer.measured ? ` ${measuredSummary(peer.measured)}` : ""}\n`;
}

function notesOn({ differences }: Peer, check: string): string[] {
  return Object.entries(differences).flatMap(([key, text]) =>
    key.split(" ").includes(check) ? text.split(/(?<=\.) /) : [],
  );
}

function settingsFor({ settings }: Peer, check: string): string[] {
  const style = { collectionStyle: "flow", flowCollectionPadding: false, lineWidth: 0 } as const;
  return Object.entries(entryFor(settings, check) ?? {}).map(
    ([rule, parameters]) => `${rule}: ${stringify(parameters, style).trim()}`,
  );
}

function entriesOf(rules: RuleDefinition[]): Entry[] {
  const rulesOf = ({ peer, id }: Check): RuleDefinition[] =>
    rules.filter(({ aliases }) => aliases.includes(`${peer.prefix}:${id}`));
  const checks = PEERS.flatMap((peer) =>
    mappedChecks(peer, rules).map((id) => ({ peer, id, notes: notesOn(peer, id), settings: settingsFor(peer, id) })),
  );
  return grouped(checks, (check) => String(rulesOf(check).map(({ name }) => name)))
    .sort(([a], [b]) => byNumber(a, b))
    .map(([, checks]) => ({ rules: rulesOf(checks[0] as Check), checks }));
}

/** This names the tool where a note or a setting holds for all its checks in the list, and otherwise the checks. */
function concerned(note: string, checks: Check[]): string {
  return grouped(checks, ({ peer }) => peer.title)
    .flatMap(([title, own]) => {
      const noted = own.filter(({ notes, settings }) => [...notes, ...settings].includes(note));
      return noted.length === own.length ? title : noted.map(({ id }) => inCode(id));
    })
    .join(", ");
}

function notesIn({ checks }: Entry): string[] {
  return [...new Set(checks.flatMap(({ notes }) => notes))];
}

function withDefault({ name, severity, onceConfigured, needsCompleteInput }: RuleDefinition): string {
  const shown = onceConfigured ? "off until configured" : needsCompleteInput ? "warning" : severity;
  return `**[${name}](rules/${name}.md)** (${shown})`;
}

function withDisagreement({ peer, id }: Check): string {
  const [theirs = 0, ours = 0] = peer.measured?.disagreements[id] ?? [];
  const counts = [theirs > 0 && `${theirs} missed`, ours > 0 && `${ours} extra`].filter(Boolean);
  return `\`${peer.prefix}:${id}\`${counts.length > 0 ? ` (${counts.join(", ")})` : ""}`;
}

function entryText(entry: Entry, common: string[]): string {
  const notes = notesIn(entry).filter((note) => !common.includes(note));
  const lines = grouped(notes, (note) => concerned(note, entry.checks)).map(
    ([who, sentences]) => `  - Compared with ${who}: ${sentences.join(" ")}\n`,
  );
  for (const setting of new Set(entry.checks.flatMap(({ settings }) => settings)))
    lines.push(`  - To match ${concerned(setting, entry.checks)}, set \`${setting}\`.\n`);
  return `- ${entry.rules.map(withDefault).join(", ")}: ${entry.checks.map(withDisagreement).join(", ")}\n${lines.join("")}`;
}

function byRule(rules: RuleDefinition[]): string[] {
  const entries = entriesOf(rules);
  const checks = entries.flatMap((entry) => entry.checks).sort((a, b) => byNumber(a.id, b.id));
  const common = grouped(entries.flatMap(notesIn), (note) => note).flatMap(([note, uses]) =>
    uses.length >= COMMON ? note : [],
  );
  const categories = grouped(entries, (entry) => entry.rules[0]?.category ?? "").sort(([a], [b]) => byNumber(a, b));
  return [
    BY_RULE,
    common.map((note) => `- ${note} This concerns ${concerned(note, checks)}.\n`).join(""),
    ...categories.map(([name, own]) => `### ${name}\n\n${own.map((entry) => entryText(entry, common)).join("")}`),
  ];
}

/** Checks with the same reason share a line, whichever tool they are from. */
function reasons(tableOf: (peer: Peer) => Record<string, string> | undefined): string {
  const all = PEERS.flatMap((peer) =>
    Object.entries(tableOf(peer) ?? {}).map(([key, reason]) => ({ who: `${peer.title} ${inCode(key)}`, reason })),
  );
  return grouped(all, ({ reason }) => reason)
    .map(([reason, same]) => `- ${same.map(({ who }) => who).join("; ")}: ${reason}\n`)
    .join("");
}

export function migrationPage(rules: RuleDefinition[]): string {
  return [
    INTRODUCTION,
    "## The tools\n",
    PEERS.map((peer) => aboutTool(peer, rules)).join(""),
    MEASURING,
    ...byRule(rules),
    "## Checks that are left out\n",
    reasons((peer) => peer.leftOut),
    "Keep your scanner for these, which do not check an application's manifests:\n",
    reasons((peer) => peer.beyondManifests),
  ].join("\n");
}
