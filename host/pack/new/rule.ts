/** Implements `wardpack new rule`. */

import { join } from "node:path";
import { packageRoot } from "../../installation.ts";
import { KIND_WORDS, kindsNamed } from "../../model/kinds.ts";
import { UserError } from "../../util/errors.ts";
import { suggestion } from "../../util/nearest.ts";
import {
  casesFileOf,
  holdsSdk,
  NAME,
  policyFileOf,
  RULES_FOLDER,
  type RulePath,
  rulePaths,
} from "../compiler/paths.ts";
import { SDK_IMPORT } from "../compiler/public-sdk.ts";
import { requireFreeNames } from "../compiler/reserved-names.ts";
import { createFiles } from "./files.ts";
import { invocationIn } from "./invocation.ts";
import { planMembership, policyNames } from "./membership.ts";
import { type CreatedFiles, packNameOf } from "./pack.ts";
import { containerRule, objectRule, policyText, type RuleTexts } from "./templates.ts";

function rulePathOf(typed: string, root: string, existing: RulePath[]): RulePath {
  const words = typed.split("/");
  if (words.length > 2 || !words.every((word) => NAME.test(word)))
    throw new UserError(`write NAME or CATEGORY/NAME in kebab-case, such as team-label-missing, not "${typed}"`);
  const categories = [...new Set(existing.map(({ category }) => category))];
  if (words.length === 1 && categories.length > 1)
    throw new UserError(`write CATEGORY/${typed}, with a new category or one of ${categories.join(", ")}`);
  const [name = "", category = categories[0] ?? packNameOf(root)] = words.reverse();
  return { file: `${RULES_FOLDER}/${category}/${name}.ts`, category, name };
}

/** Settings and flags take a rule or a category in the same place. */
function requireUnused(rule: RulePath, existing: RulePath[]): void {
  const twin = existing.find(({ name }) => name === rule.name);
  if (twin) throw new UserError(`${twin.file} exists already, so nothing was written`);
  const rules = [...existing, rule];
  const shared = [rule.name, rule.category].find(
    (word) =>
      word === "all" || (rules.some(({ name }) => name === word) && rules.some(({ category }) => category === word)),
  );
  if (shared) throw new UserError(`"${shared}" would stand for both one rule and several; choose another name`);
}

function textsOf(sdk: string, word: string | undefined): RuleTexts {
  if (word === undefined) return containerRule(sdk);
  const [kind] = kindsNamed(word);
  if (kind) return objectRule(sdk, word, kind);
  const form = "; write GROUP/VERSION/Kind[=PLURAL][:cluster]";
  throw new UserError(`--kind: unknown kind "${word}"${suggestion(word, KIND_WORDS, form)}`);
}

export function createRule(root: string, typed: string, kind: string | undefined, policies: string[]): CreatedFiles {
  const existing = rulePaths(root);
  const rule = rulePathOf(typed, root, existing);
  if (!holdsSdk(root)) {
    requireFreeNames(rule);
    if (rulePaths(packageRoot).some(({ name, category }) => [name, category].includes(rule.name)))
      throw new UserError(`the name "${rule.name}" clashes with one of wardpack's; give the rule another`);
  }
  requireUnused(rule, existing);
  const texts = textsOf(holdsSdk(root) ? "../../sdk" : SDK_IMPORT, kind);
  const files = { [rule.file]: texts.rule, [casesFileOf(rule)]: texts.cases };

  const hasPolicy = policyNames(root).length > 0 || policies.length > 0;
  const membership = hasPolicy ? planMembership(root, rule.name, rule.category, policies) : undefined;
  if (!membership) files[policyFileOf(packNameOf(root))] = policyText(packNameOf(root));
  createFiles(root, files);
  const changed = membership?.apply() ?? [];
  const modules = (membership?.policies ?? [packNameOf(root)]).map((policy) => `build/${policy}.wasm`);
  return {
    written: Object.keys(files).map((file) => join(root, file)),
    notes: [...changed.map((file) => `${file} now lists it`), `it will be in ${modules.join(", ")}`],
    commands: [`${invocationIn(".").typed} test ${rule.name}`],
  };
}
