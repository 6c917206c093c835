/** Finds the values that each action of a template reads, through `with`, `range` and variables, without running it. */

import { TOKEN } from "./lines.ts";

/** In a path, this stands for any key or item. */
export const ANY = "*";

/** These keys start below `.Values`. */
export type ValuePath = string[];

export interface Reading {
  paths: ValuePath[];
  /** It includes these named templates. */
  helpers: string[];
  /** It may read other values too, as through `tpl` or a helper whose name is computed. */
  isOpen: boolean;
  looksUp: boolean;
}

export interface Action extends Reading {
  line: number;
  text: string;
  /** This is `if`, `with`, `range`, `else` or `:=`. An action that prints has none. */
  keyword?: string;
  /** It lies in this `define`. */
  helper?: string;
  /** The innermost branch around it. */
  branch?: Branch;
}

/** This is one branch of an `if`, `with` or `range`. */
export interface Branch {
  from: number;
  to: number;
  /** These decide whether it runs: its own condition, and those of the branches before it. */
  conditions: Action[];
  outer?: Branch;
}

export interface Actions {
  actions: Action[];
  /** An inner branch comes after its outer one. */
  branches: Branch[];
}

interface Scope {
  dot: Reading;
  variables: Map<string, Reading>;
  branch?: Branch;
  helper?: string;
  outer?: Scope;
}

const NOTHING: Reading = { paths: [], helpers: [], isOpen: false, looksUp: false };
const MOST_PATHS = 200;
const CHAIN = /^(\$\w*)?((?:\.\w+)*|\.)$/;
const WORD = /"(?:[^"\\]|\\.)*"|`[^`]*`|[$.\w]+|[()|]/g;
const ASSIGNMENT = /^(?:(\$\w+)\s*,\s*)?(\$\w+)\s*(:?=)/;

export function joined(readings: Reading[]): Reading {
  const paths = new Map(readings.flatMap(({ paths }) => paths.map((path) => [path.join("\0"), path])));
  return {
    paths: [...paths.values()],
    helpers: [...new Set(readings.flatMap(({ helpers }) => helpers))],
    isOpen: readings.some(({ isOpen }) => isOpen),
    looksUp: readings.some(({ looksUp }) => looksUp),
  };
}

function below(reading: Reading, keys: string[]): Reading {
  return { ...reading, paths: reading.paths.map((path) => [...path, ...keys]) };
}

function literalOf(word: string | undefined): string | undefined {
  return word?.startsWith('"') ? word.slice(1, -1) : undefined;
}

/** Gives the keys that `index`, `get`, `hasKey` or `dig` looks up in the word at `at`. */
function keysLookedUp(words: string[], at: number): string[] {
  const isEnd = (word: string): boolean => /^[()|]$/.test(word);
  if (/^(?:index|get|hasKey)$/.test(words[at - 1] ?? "")) {
    const end = words.findIndex((word, index) => index > at && isEnd(word));
    const keys = words.slice(at + 1, end < 0 ? undefined : end).map((word) => literalOf(word) ?? ANY);
    return keys.length > 0 ? keys : [ANY];
  }
  const [name, ...rest] = words.slice(words.findLastIndex((word, index) => index < at && isEnd(word)) + 1, at);
  return name === "dig" ? rest.slice(0, -1).map((word) => literalOf(word) ?? ANY) : [];
}

function readingOf(pipeline: string, { dot, variables }: Scope): Reading {
  let flat = pipeline;
  for (let before = ""; before !== flat; ) [before, flat] = [flat, flat.replace(/\(([$.\w]+)\)(?=\.)/g, "$1")];
  const words: string[] = flat.match(WORD) ?? [];
  const readings = words.map((word, at): Reading => {
    if (word === "lookup") return { ...NOTHING, looksUp: true };
    if (word === "tpl") return { ...NOTHING, isOpen: true };
    if (word === "include" || word === "template") {
      const name = literalOf(words[at + 1]);
      return { ...NOTHING, helpers: name ? [name] : [], isOpen: !name };
    }
    const [chain, variable, fields = ""] = CHAIN.exec(word) ?? [];
    // Fields after a bracket are those of a function's result.
    if (!chain || (words[at - 1] === ")" && flat.includes(`)${word}`))) return NOTHING;
    const keys = [...fields.split(".").filter(Boolean), ...keysLookedUp(words, at)];
    if (keys.includes("Values")) return { ...NOTHING, paths: [keys.slice(keys.indexOf("Values") + 1)] };
    return below(variable ? (variables.get(variable) ?? NOTHING) : dot, keys);
  });
  const all = joined(readings);
  // A variable that is built from itself again and again would double its paths each time.
  return all.paths.length > MOST_PATHS ? { ...all, paths: all.paths.slice(0, MOST_PATHS), isOpen: true } : all;
}

function assign(pipeline: string, reading: Reading, { variables }: Scope): void {
  const [, key, name, operator] = ASSIGNMENT.exec(pipeline) ?? [];
  if (key) variables.set(key, reading);
  if (name) variables.set(name, operator === "=" ? joined([variables.get(name) ?? NOTHING, reading]) : reading);
  // These functions change their first argument.
  const target = /\b(?:set|(?:must)?[mM]erge(?:Overwrite)?) (\$\w+)\s/.exec(pipeline)?.[1];
  if (target) variables.set(target, joined([variables.get(target) ?? NOTHING, reading]));
}

export function actionsOf(template: string): Actions {
  const found: Actions = { actions: [], branches: [] };
  let scope: Scope = { dot: NOTHING, variables: new Map() };
  let next = 1;
  for (const [text] of template.matchAll(TOKEN)) {
    const line = next;
    next += text.split("\n").length - 1;
    if (!/^\{\{(?!-?\s*\/\*)/.test(text)) continue;
    const [, leave, keyword, pipeline = ""] =
      /^\{\{-?\s*(?:(else|end)\b\s*)?(?:(if|with|range|define|block)\b\s*)?(.*?)-?\}\}$/s.exec(text) ?? [];
    const left = leave ? scope.branch : undefined;
    if (left) left.to = line;
    if (leave) scope = scope.outer ?? scope;
    if (leave === "end") continue;
    if (keyword === "define" || keyword === "block") {
      scope = { dot: NOTHING, variables: new Map(), helper: /"([^"]*)"/.exec(pipeline)?.[1], outer: scope };
      continue;
    }
    const reading = readingOf(pipeline.replace(ASSIGNMENT, ""), scope);
    const role = keyword ?? leave ?? (ASSIGNMENT.test(pipeline) ? ":=" : undefined);
    const action = { ...reading, line, text, keyword: role, helper: scope.helper, branch: scope.branch };
    found.actions.push(action);
    const result = keyword === "range" ? below(reading, [ANY]) : reading;
    assign(pipeline, result, scope);
    if (!keyword && !leave) continue;
    const branch = { from: line, to: Infinity, conditions: [action, ...(left?.conditions ?? [])], outer: scope.branch };
    found.branches.push(branch);
    scope = { ...scope, dot: keyword === "with" || keyword === "range" ? result : scope.dot, branch, outer: scope };
  }
  return found;
}

/** Says whether `keys` lead to the path's value or below it. */
export function isAtOrBelow(path: ValuePath, keys: (string | number)[]): boolean {
  return path.length <= keys.length && path.every((key, at) => key === ANY || key === String(keys[at]));
}
