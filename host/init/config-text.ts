/** Writes the text of a new wardpack.yaml. */

import { stringify } from "yaml";
import { wrapped } from "../report/terminal.ts";
import { escaped, printable } from "../util/printable.ts";
import type { Settings } from "../util/values.ts";
import type { MigratedRule, Migration } from "./migration/migration.ts";
import type { RepositorySettings } from "./repository/survey.ts";

const WIDTH = 100;

const HEAD = `# Settings for wardpack. "wardpack rules" lists the rules, and "wardpack explain RULE" describes one.

# The lowest severity that fails a check, or denies at admission: error, warning, info or never.
failOn: error

# Your clusters' version, and the Pod Security level that they enforce.
# kubernetesVersion: "1.34"
# podSecurity: { level: baseline }
`;

const EXAMPLES = {
  rules: `#   image-tag-latest: error\n#   image-not-allowed: { allow: ["ghcr.io/acme/*"] }\n`,
  exemptions: `#   - { rules: [privileged-container], namespaces: [kube-system], reason: the CNI agent needs it }\n`,
  exclude: "#   - vendor/\n",
};

export const BASELINE_FILE = "wardpack-baseline.jsonl";
const BASELINE = '# Findings to put up with for now, as written by "wardpack check --write-baseline FILE".\n';

/** YAML refuses these characters even in a comment. */
function plainText(text: string): string {
  return printable(text).replace(/[\ufeff\ufffe\uffff]/g, escaped);
}

/** Writes one line. Text that could be read as anything else is quoted, and JSON's escapes are YAML's too. */
function flow(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(flow).join(", ")}]`;
  if (typeof value === "object" && value !== null) {
    const entries = Object.entries(value).map(([key, inner]) => `${flow(key)}: ${flow(inner)}`);
    return entries.length > 0 ? `{ ${entries.join(", ")} }` : "{}";
  }
  const isPlain =
    typeof value === "string" &&
    /^[a-z][\w./ -]*$/i.test(value) &&
    stringify(value, { version: "1.1" }) === `${value}\n`;
  return isPlain ? value : plainText(JSON.stringify(value));
}

function ruleLines([rule, { severity, parameters, checks }]: [string, MigratedRule]): string {
  const origin = checks.join() === rule ? "" : ` # ${plainText(checks.join(", "))}`;
  const entries = Object.entries(parameters).map(([key, value]) => `    ${key}: ${flow(value)}\n`);
  if (entries.length === 0) return `  ${rule}: ${severity}${origin}\n`;
  return `  ${rule}:${origin}\n    severity: ${severity}\n${entries.join("")}`;
}

function section(key: keyof typeof EXAMPLES, comment: string, lines: string[]): string {
  return `# ${comment}\n${lines.length > 0 ? `${key}:\n${lines.join("")}` : `# ${key}:\n${EXAMPLES[key]}`}`;
}

function items(values: unknown[] = []): string[] {
  return values.map((value) => `  - ${flow(value)}\n`);
}

/** Every line of the item starts with `margin`. */
export function bulleted(note: string, margin: string, width: number): string {
  return `${margin}- ${wrapped(plainText(note), width - margin.length - 2).join(`\n${margin}  `)}\n`;
}

/** A list that is too long for one line gets a line for each item. */
function acceptanceLines(entry: Settings): string {
  const lines = Object.entries(entry).flatMap(([key, value]) => {
    const line = `${key}: ${flow(value)}\n`;
    return Array.isArray(value) && line.length > WIDTH - 4 ? [`${key}:\n`, ...items(value)] : line;
  });
  return `  - ${lines.join("    ")}`;
}

function repositorySections({
  repositories,
  charts,
  failingValues = [],
  unrendered = [],
}: RepositorySettings): string[] {
  const present = (key: string, comment: string, lines: string[]): string[] =>
    lines.length > 0 ? [`# ${comment}\n${key}:\n${lines.join("")}`] : [];
  const remotes = Array.from(repositories ?? [], ([url, path]) => `  ${flow(url)}: ${flow(path)}\n`);
  const sets = Array.from(charts ?? [], ([chart, all]) => [`  ${flow(chart)}:\n`, ...items(all)].join("  "));
  const failing = failingValues.map((file) => bulleted(file, "# ", WIDTH)).join("");
  return [
    ...present("repositories", "This checkout stands for these addresses, also where it has no remote.", remotes),
    ...present("charts", "The values that each chart is checked with. {} stands for its defaults alone.", sets),
    ...(failing ? [`# Helm fails with these values, so they are not under "charts":\n${failing}`] : []),
    ...present("unrendered", "What cannot be rendered, and so stays unchecked.", unrendered.map(acceptanceLines)),
  ];
}

/** `source` names the files that `migration` comes from. */
export function configText(migration?: Migration, source = "", found: RepositorySettings = {}): string {
  const sorted = [...(migration?.rules ?? [])].sort(
    ([a, first], [b, second]) => first.severity.localeCompare(second.severity) || (a < b ? -1 : 1),
  );
  const rules = sorted.map(ruleLines);
  const origin =
    rules.length > 0 ? `\n# From ${plainText(source)}, with the checks' names. Other rules keep their defaults.` : "";
  const notes = (migration?.notes ?? []).map((note) => bulleted(note, "# ", WIDTH));
  const nonInputs = Array.from(found.exclude ?? [], ([pattern, what]) => `  - ${flow(pattern)} # ${what}\n`);
  return [
    HEAD,
    section("rules", `A rule is off, info, warning or error, or a map of its parameters.${origin}`, rules),
    section("exemptions", "Findings to drop, in files and at admission alike.", items(migration?.exemptions)),
    ...(migration?.elsewhere[0]
      ? [`# Objects that are in no file.\nelsewhere:\n${items(migration.elsewhere).join("")}`]
      : []),
    section("exclude", "Paths to leave out, written as in .gitignore.", [...items(migration?.exclude), ...nonInputs]),
    ...(migration?.ignores?.[0]
      ? [
          `# Findings to hide in some files, or for some time. They still count at admission.\nignores:\n${migration.ignores.map(acceptanceLines).join("")}`,
        ]
      : []),
    ...repositorySections(found),
    `${BASELINE}${found.baseline ? "" : "# "}baseline: ${BASELINE_FILE}\n`,
    ...(notes[0] ? [`# What differs from ${plainText(source)}:\n${notes.join("")}`] : []),
  ].join("\n");
}
