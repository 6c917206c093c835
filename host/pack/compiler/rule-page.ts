/** Writes a rule's page, for `wardpack explain` and for docs/rules/. */
import { portableYaml } from "./artifact-hub.ts";
import type { RuleCase, RuleCases } from "./cases.ts";
import type { RuleDefinition } from "./rule-header.ts";

const KIND_SETS: Record<string, string> = {
  any: "every object",
  workloads: "every pod spec",
  ray: "RayCluster, RayJob, RayService, RayCronJob",
};

const FRAGMENT_NAMES = { pod: "In a pod spec", cluster: "In a Ray cluster spec", object: undefined };

function code(text: string): string {
  return `\`${text}\``;
}

function kindList(words: string[]): string {
  const named = (word: string): string =>
    word.startsWith("*.") ? `every kind of ${code(word)}` : word.replace(/^.*\/|[=:].*$/g, "");
  // Two groups may have a kind of the same name.
  return [...new Set(words.map((word) => KIND_SETS[word] ?? named(word)))].join(", ");
}

function facts(rule: RuleDefinition): string {
  const { onceConfigured, podSecurity, aliases, yieldsTo } = rule;
  const listed = {
    Category: rule.category,
    Default: onceConfigured
      ? `off; ${onceConfigured} once configured`
      : rule.needsCompleteInput
        ? `warning; ${rule.severity} with ${code("complete: true")}`
        : rule.severity,
    "Needs a value for": rule.needs?.map((word) => code(word).replace(/>(\d+)`/, "` above $1")).join(" or "),
    "Applies to": kindList(rule.kinds),
    [rule.needsOthers ? "Needs other objects" : "Takes into account"]: kindList(rule.reads),
    Runs: rule.filesOnly ? "on files only" : rule.repeatsApiServer && "on files, and at admission on custom resources",
    "Pod Security": podSecurity && `${podSecurity.level}, from v1.${podSecurity.minor}`,
    Fix: rule.fix && [rule.fix, rule.fixCaveat].filter(Boolean).join(". "),
    "Silent where these report the same fault": yieldsTo.map(code).join(", "),
    "Checked against": rule.checkedAgainst,
    Aliases: aliases.map(code).join(", "),
  };
  return Object.entries(listed)
    .flatMap(([label, value]) => (value ? [`- ${label}: ${value}`] : []))
    .join("\n");
}

function parameterList(rule: RuleDefinition): string {
  const lines = rule.parameters.map(({ name, type, defaultValue, description }) => {
    const fallback = defaultValue === undefined ? "" : `, default ${code(JSON.stringify(defaultValue))}`;
    return `- ${code(name)} (${code(type)}${fallback}): ${description}`;
  });
  return lines.join("\n");
}

/** A case about an object's size is too long to print. */
function abridged(yaml: string): string {
  return yaml.length > 10_000 ? `${yaml.slice(0, 180)}…\n# ${Math.round(yaml.length / 1024)} KiB in all\n` : yaml;
}

function example(rule: RuleDefinition, shown: RuleCase): string {
  const settings = { ...shown.settings, ...(shown.parameters && { rules: { [rule.name]: shown.parameters } }) };
  const place = FRAGMENT_NAMES[shown.form];
  const checkouts = Object.entries(shown.checkouts ?? {}).map(
    ([url, folders]) => `# The checkout of ${url} has ${folders.join(", ")}\n`,
  );
  // A delivery is no file that a reader could write, so the case's name has to tell of it.
  const circumstance = shown.delivery ? `# Here ${shown.name}\n` : "";
  const documents = [
    ...(Object.keys(settings).length > 0 ? [`# wardpack.yaml\n${portableYaml(settings)}`] : []),
    ...(shown.previous ? [`# Before the update\n${portableYaml(shown.previous)}`] : []),
    (shown.previous ? "# After the update\n" : "") +
      (shown.text ?? (place ? `# ${place}\n` : "") + abridged(portableYaml(shown.input))),
    ...shown.others.map(portableYaml),
  ];
  const messages = shown.findings.map(({ message }) => `${message}\n`).join("");
  return `\`\`\`yaml\n${checkouts.join("")}${circumstance}${documents.join("---\n")}\`\`\`${messages && `\n\n\`\`\`text\n${messages}\`\`\``}`;
}

export function rulePage(rule: RuleDefinition, cases: RuleCases): string {
  const sections = {
    "Why it matters": rule.rationale,
    "How to mend it": rule.mend,
    "When to exempt": rule.exempt,
    Parameters: parameterList(rule),
    Fails: example(rule, cases.fail[0] as RuleCase),
    Passes: example(rule, cases.pass[0] as RuleCase),
  };
  const body = Object.entries(sections).flatMap(([title, text]) => (text ? [`## ${title}`, text] : []));
  return `${[`# ${rule.name}`, rule.summary, facts(rule), ...body].join("\n\n")}\n`;
}
