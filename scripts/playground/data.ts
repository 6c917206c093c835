/** This file gathers what the page shows besides a check: its examples, the rules' pages and the known versions. */
import { readFileSync } from "node:fs";
import { stringify } from "yaml";
import { packageRoot } from "../../host/installation.ts";
import { type RuleCase, readCases } from "../../host/pack/compiler/cases.ts";
import { readRules } from "../../host/pack/compiler/pack.ts";
import type { RuleDefinition } from "../../host/pack/compiler/rule-header.ts";
import { replaysOf } from "../../host/pack/tester/replay.ts";
import { deliveryOf } from "../../host/pack/tester/tester.ts";
import { PolicyModule } from "../../host/runtime/module.ts";
import { pagesBeside } from "../../host/runtime/pages.ts";
import type { Example, PageData, RulePage } from "../../playground/examples.ts";

const STARTERS = {
  "A faulty Deployment": "examples/faulty/web.yaml",
  "A sound Deployment": "examples/sound/web.yaml",
  "Objects that do not fit": "playground/starters/linked.yaml",
  "A resource and its CRD": "playground/starters/custom-resource.yaml",
  "A Ray cluster": "examples/faulty/ray-cluster.yaml",
};

function read(path: string): string {
  return readFileSync(`${packageRoot}/${path}`, "utf8");
}

function yaml(value: unknown): string {
  return stringify(value, { lineWidth: 0, version: "1.1", aliasDuplicateObjects: false });
}

/** By default a warning fails no check, and an example headed "Fails" has to. */
function thresholdFor({ severity, onceConfigured, needsCompleteInput }: RuleDefinition, failing: RuleCase): string {
  const usual =
    (failing.parameters && onceConfigured) ?? (severity === "off" || needsCompleteInput ? "warning" : severity);
  const severities = failing.findings.map((finding) => finding.severity ?? usual);
  if (severities.includes("error")) return "";
  return `# By default only errors fail a check.\nfailOn: ${severities.includes("warning") ? "warning" : "info"}\n`;
}

function circumstanceOf({ name, delivery, previous }: RuleCase): string | undefined {
  if (previous) return "The text is judged as an update of the object in its comment.";
  return delivery && `Here ${name}.`;
}

/** A case may give only a pod spec, which here is put into a whole object. */
export function manifestsOf(rule: RuleDefinition, shown: RuleCase): string {
  const object = shown.text ?? yaml(replaysOf(rule, shown)[0]?.wrap(shown.input));
  return [object.endsWith("\n") ? object : `${object}\n`, ...shown.others.map(yaml)].join("---\n");
}

function exampleOf(rule: RuleDefinition, heading: string, shown: RuleCase, threshold: string): Example | null {
  if (shown.checkouts) return null;
  const settings = { ...shown.settings, ...(shown.parameters && { rules: { [rule.name]: shown.parameters } }) };
  const before = shown.previous
    ? `This is the old version. Editing it here has no effect.\n${yaml(shown.previous)}`.replace(/^(?=.)/gm, "# ")
    : "";
  return {
    title: `${rule.name}: ${heading}`,
    manifests: before + manifestsOf(rule, shown),
    settings: (Object.keys(settings).length > 0 ? yaml(settings) : "") + ("failOn" in settings ? "" : threshold),
    trial: { rule: rule.name, delivery: deliveryOf(shown), circumstance: circumstanceOf(shown) },
  };
}

function rulePages(): RulePage[] {
  const module = PolicyModule.load("all");
  const pages = pagesBeside(module);
  const definitions = new Map(readRules(packageRoot).map((rule) => [rule.name, rule]));
  return module.catalogue.rules.map(({ name, aliases, category, severity, summary }) => {
    const [rule, markdown] = [definitions.get(name), pages[name]];
    if (!rule || !markdown) throw new Error(`build/ is out of date for ${name}; run "npm run build"`);
    const { fail, pass } = readCases(packageRoot, rule);
    const threshold = thresholdFor(rule, fail[0] as RuleCase);
    const examples = {
      Fails: exampleOf(rule, "Fails", fail[0] as RuleCase, threshold),
      Passes: exampleOf(rule, "Passes", pass[0] as RuleCase, threshold),
    };
    return { name, aliases, category, severity, summary, markdown, examples };
  });
}

function kubernetesVersions(): string[] {
  const source = read("assembly/kubernetes/version.ts");
  const [oldest, newest] = ["OLDEST", "NEWEST"].map((end) =>
    Number(new RegExp(`${end}_MINOR\\b.*= (\\d+)`).exec(source)?.[1]),
  );
  if (!oldest || !newest) throw new Error("assembly/kubernetes/version.ts lacks OLDEST_MINOR or NEWEST_MINOR");
  return Array.from({ length: newest - oldest + 1 }, (_, index) => `1.${newest - index}`);
}

export function pageData(): PageData {
  const starters = Object.entries(STARTERS).map(([title, path]) => ({ title, manifests: read(path), settings: "" }));
  return { starters, rules: rulePages(), kubernetesVersions: kubernetesVersions() };
}
