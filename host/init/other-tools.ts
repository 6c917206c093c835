/** Finds other tools' configuration in a folder, and carries it over. */

import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Checker } from "../runtime/checker.ts";
import { carryOver } from "./kube-linter/carry-over.ts";
import { KUBE_LINTER_NAMES, readKubeLinterConfig } from "./kube-linter/config.ts";
import { joinMigrations, type Migration } from "./migration/migration.ts";
import { carryOverScanner } from "./scanners/carry-over.ts";
import { readCheckovConfig } from "./scanners/checkov.ts";
import { readTrivyIgnores } from "./scanners/trivy.ts";

/** `named` takes the place of one tool's usual files: Trivy's or Checkov's if its name says so, or else kube-linter's. */
export async function carryOverAll(
  folder: string,
  named: string | undefined,
  checker: Checker,
): Promise<{ migration?: Migration; sources: string[] }> {
  const namedTool = /trivy|checkov/.exec(basename(named ?? "").toLowerCase())?.[0] ?? "kube-linter";
  const filesOf = (tool: string, usual: string[]): string[] =>
    named && tool === namedTool ? [named] : usual.map((name) => join(folder, name)).filter((file) => existsSync(file));
  const [kubeLinter] = filesOf("kube-linter", KUBE_LINTER_NAMES);
  const [checkov] = filesOf("checkov", [".checkov.yaml", ".checkov.yml"]);
  const trivy = filesOf("trivy", [".trivyignore", ".trivyignore.yaml", ".trivyignore.yml"]);

  const { rules } = checker.module.catalogue;
  const all: Migration[] = [];
  if (kubeLinter) all.push(carryOver(await readKubeLinterConfig(kubeLinter, checker), resolve(folder), checker));
  if (checkov) all.push(carryOverScanner(await readCheckovConfig(checkov, checker), rules));
  if (trivy.length > 0) all.push(carryOverScanner(await readTrivyIgnores(trivy, checker), rules));
  return {
    migration: all.length > 0 ? all.reduce(joinMigrations) : undefined,
    sources: [kubeLinter ?? [], checkov ?? [], trivy].flat(),
  };
}
