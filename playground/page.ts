/** Joins the parts of the page. */
import data from "playground:data";
import { Checking } from "./checking.ts";
import { byId } from "./dom.ts";
import { Editor } from "./editor.ts";
import type { Example } from "./examples.ts";
import { showOutcome, showPending } from "./findings.ts";
import type { Entry, Outcome } from "./outcome.ts";
import { RuleBrowser } from "./rule-browser.ts";
import { SettingMenu } from "./setting-menu.ts";

const VIEWS = ["check", "rules"] as const;
const SETTINGS_HINT = "# Empty, so the defaults apply. For example:\n# rules:\n#   image-tag-latest: error";

let only: string | undefined;

const examples = byId<HTMLSelectElement>("example");
const checking = new Checking(() => ({ manifests: manifests.text, settings: settings.text, only }), show);
const manifests = new Editor(byId("manifests"), "Manifests", "Paste Kubernetes YAML or JSON", () => {
  examples.value = "";
  recheck();
});
const settings = new Editor(byId("settings"), "wardpack.yaml", SETTINGS_HINT, () => {
  for (const menu of menus) menu.refresh();
  recheck();
});
const editors = { manifests, settings };
const menus = [
  new SettingMenu(byId("level"), settings, ["podSecurity", "level"], "not set", [
    "privileged",
    "baseline",
    "restricted",
  ]),
  new SettingMenu(byId("version"), settings, ["kubernetesVersion"], "newest", data.kubernetesVersions),
];
const rules = new RuleBrowser(data.rules, (rule, example) => {
  turnTo("check");
  load(example, rule);
  manifests.focus();
});

function recheck(): void {
  showPending();
  checking.request();
}

function show(outcome: Outcome): void {
  for (const [name, editor] of Object.entries(editors))
    editor.mark(outcome.entries.filter((entry) => entry.editor === name));
  showOutcome(outcome, {
    jumpTo: (entry: Entry) => editors[entry.editor].jumpTo(entry),
    explain(rule) {
      turnTo("rules");
      rules.open(rule);
    },
  });
}

function turnTo(shown: (typeof VIEWS)[number]): void {
  for (const view of VIEWS) {
    byId(view).hidden = view !== shown;
    byId(`show-${view}`).ariaPressed = String(view === shown);
  }
}

function runOnly(rule: string | undefined): void {
  only = rule;
  byId("only").hidden = rule === undefined;
  byId("only-rule").textContent = rule ?? "";
  recheck();
}

function load(example: Example, rule?: string): void {
  manifests.text = example.manifests;
  settings.text = example.settings;
  runOnly(rule);
}

function start(index: number): void {
  load(data.starters[index] as Example);
  examples.value = String(index);
}

for (const view of VIEWS) byId(`show-${view}`).addEventListener("click", () => turnTo(view));
byId("run-all").addEventListener("click", () => {
  runOnly(undefined);
  manifests.focus();
});
examples.append(
  Object.assign(new Option("Choose…", ""), { disabled: true }),
  ...data.starters.map(({ title }, index) => new Option(title, String(index))),
);
examples.addEventListener("change", () => start(Number(examples.value)));
start(0);
