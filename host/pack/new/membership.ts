/** Sees that a policy includes a new rule. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { isScalar, isSeq, parseDocument } from "yaml";
import { causeOfWriting, writeAtomically } from "../../system/atomic-write.ts";
import { orUserError, UserError } from "../../util/errors.ts";
import { requireKnown } from "../../util/nearest.ts";
import { foldersIn, policyFileOf, readPackFile } from "../compiler/paths.ts";

interface RuleList {
  policy: string;
  words: unknown[];
  /** Returns the file's text with one more word in the list, and all else as it was. */
  textWith(word: string): string;
}

function ruleListOf(root: string, policy: string): RuleList {
  const file = policyFileOf(policy);
  const text = readPackFile(root, file);
  const document = parseDocument(text);
  const [error] = document.errors;
  if (error) throw new UserError(`${file}: ${error.message}`);
  const list = document.get("rules");
  if (!isSeq(list) || !list.items.every(isScalar))
    throw new UserError(`${file}: give rules: a list of rule names or categories`);
  const start = list.range?.[0] ?? 0;
  const end = list.items.at(-1)?.range?.[1];
  const inserted = (at: number, added: string): string => text.slice(0, at) + added + text.slice(at);
  const textWith = (word: string): string => {
    if (end === undefined) return inserted(start + 1, word);
    if (list.flow) return inserted(end, `, ${word}`);
    const indent = " ".repeat(start - text.lastIndexOf("\n", start) - 1);
    return inserted(end + text.slice(end).search(/\r?\n|$/), `${/\r\n/.test(text) ? "\r\n" : "\n"}${indent}- ${word}`);
  };
  return { policy, words: list.items.map(({ value }) => value), textWith };
}

export function policyNames(root: string): string[] {
  return existsSync(join(root, "policies")) ? foldersIn(join(root, "policies")) : [];
}

export interface Membership {
  /** These policies will include the rule. */
  policies: string[];
  /** Adds the rule where it is missing, and returns the files that were changed. */
  apply(): string[];
}

/** `chosen` are the policies that the user has named. The pack has at least one. */
export function planMembership(root: string, name: string, category: string, chosen: string[]): Membership {
  const names = policyNames(root);
  requireKnown(chosen, names, "--policy: the pack has no policy");
  const lists = names.map((policy) => ruleListOf(root, policy));
  const including = lists.filter(({ words }) => [name, category, "all"].some((word) => words.includes(word)));
  const isUndecided = including.length === 0 && chosen.length === 0;
  if (isUndecided && names.length > 1)
    throw new UserError(`no policy would include ${name}; name one with --policy: ${names.join(", ")}`);
  const lacking = lists.filter((list) => !including.includes(list) && (isUndecided || chosen.includes(list.policy)));
  const add = ({ policy, textWith }: RuleList): string => {
    const file = join(root, policyFileOf(policy));
    orUserError(`cannot add ${name} to ${file}`, () => writeAtomically(file, [textWith(name)]), causeOfWriting);
    return file;
  };
  return { policies: [...including, ...lacking].map(({ policy }) => policy), apply: () => lacking.map(add) };
}
