/** This file gathers what the page shows besides a check: its examples, the rules' pages and the known versions. */
import { readFileSync } from "node:fs";
import { stringify } from "yaml";
import { packageRoot } from "../../host/installation.ts";
import { type RuleCase, readCases } from "../../host/pack/compiler/cases.ts";
import { readRules } from "../../host/pack/compiler/pack.ts";
import type { RuleDefinition } from "../../host/pack/compiler/rule-header.ts";
import { replaysOf } from "../../host/pack/tester/replay.ts";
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

/** A page may show only a pod spec, which here is put into a whole object. */
export function exampleOf(rule: RuleDefinition, shown: RuleCase): Example | undefined {
  if (shown.checkouts || shown.delivery || shown.previous) return undefined;
  const settings = { ...shown.settings, ...(shown.parameters && { rules: { [rule.name]: shown.parameters } }) };
  const object = shown.text ?? yaml(replaysOf(rule, shown)[0]?.wrap(shown.input));
  return {
    manifests: [object.endsWith("\n") ? object : `${object}\n`, ...shown.others.map(yaml)].join("---\n"),
    settings: Object.keys(settings).length > 0 ? yaml(settings) : "",
  };
}

function rulePages(): RulePage[] {
  const module = PolicyModule.load("all");
  const pages = pagesBeside(module);
  const definitions = new Map(readRules(packageRoot).map((rule) => [rule.name, rule]));
  return module.catalogue.rules.map(({ name, category, severity, summary }) => {
    const [rule, markdown] = [definitions.get(name), pages[name]];
    if (!rule || !markdown) throw new Error(`build/ is out of date for ${name}; run "npm run build"`);
    const { fail, pass } = readCases(packageRoot, rule);
    const examples = { Fails: exampleOf(rule, fail[0] as RuleCase), Passes: exampleOf(rule, pass[0] as RuleCase) };
    return { name, category, severity, summary, markdown, examples };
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
