/** Joins the parts of the page. */
import data from "playground:data";
import { Checking } from "./checking.ts";
import { byId } from "./dom.ts";
import { DraftMenu } from "./draft-menu.ts";
import { type Draft, Drafts } from "./drafts.ts";
import { Editor } from "./editor.ts";
import type { Example } from "./examples.ts";
import { Findings } from "./findings.ts";
import type { Outcome } from "./outcome.ts";
import { RuleBrowser } from "./rule-browser.ts";
import { SettingMenu } from "./setting-menu.ts";
import { startViews, turnTo } from "./views.ts";

const SETTINGS_HINT = "# Empty, so the defaults apply. For example:\n# rules:\n#   image-tag-latest: error";
const LEVELS = ["privileged", "baseline", "restricted"];

const manifests = new Editor(byId("manifests"), "Manifests", "Paste Kubernetes YAML or JSON", onEdit);
const settings = new Editor(byId("settings"), "wardpack.yaml", SETTINGS_HINT, () => onEdit(false));
const editors = { manifests, settings };
const drafts = new Drafts(editors, data.starters[0] as Example);
const menus = [
  new DraftMenu(drafts, data.starters, { open, show }),
  new SettingMenu(byId("level"), settings, ["podSecurity", "level"], "not set", LEVELS),
  new SettingMenu(byId("version"), settings, ["kubernetesVersion"], "newest", data.kubernetesVersions),
];
const checking = new Checking(
  () => ({ manifests: manifests.text, settings: settings.text, trial: drafts.current.trial }),
  showOutcome,
);
const findings = new Findings({
  jumpTo: (entry) => editors[entry.editor].jumpTo(entry),
  explain(rule) {
    turnTo("rules");
    rules.open(rule);
  },
});
const rules = new RuleBrowser(data.rules, (example) => {
  turnTo("check");
  open(example);
  manifests.focus();
  // On a narrow screen the page is still scrolled down to the example.
  scrollTo(0, 0);
});

function recheck(isTyping = false): void {
  for (const menu of menus) menu.refresh();
  findings.showPending(isTyping);
  checking.request();
}

function onEdit(isTyping: boolean): void {
  drafts.noteEdit();
  recheck(isTyping);
}

function open(example: Example): void {
  drafts.open(example);
  recheck();
}

function show(draft: Draft): void {
  drafts.show(draft);
  recheck();
}

function showOutcome(outcome: Outcome): void {
  for (const [name, editor] of Object.entries(editors))
    editor.mark(outcome.entries.filter((entry) => entry.editor === name));
  findings.show(outcome);
}

byId("return").addEventListener("click", () => {
  show(drafts.left as Draft);
  manifests.focus();
});
byId("run-all").addEventListener("click", () => {
  drafts.current.trial = undefined;
  recheck();
  manifests.focus();
});
addEventListener("beforeunload", (event) => {
  if (drafts.hasEdits) event.preventDefault();
});
startViews({ check: () => manifests.focus(), rules: () => rules.focus() });
recheck();
