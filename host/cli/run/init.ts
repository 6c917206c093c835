/** Writes wardpack.yaml, and says what to do next. */

import { existsSync, lstatSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { CONFIG_NAMES } from "../../config/config.ts";
import { bulleted, configText, type Migration } from "../../init/config-text.ts";
import { carryOver } from "../../init/kube-linter/carry-over.ts";
import { KUBE_LINTER_NAMES, readKubeLinterConfig } from "../../init/kube-linter/config.ts";
import { DEFAULT_POLICY } from "../../model/catalogue.ts";
import { Checker } from "../../runtime/checker.ts";
import { PolicyModule } from "../../runtime/module.ts";
import { causeOfWriting, writeAtomically } from "../../system/atomic-write.ts";
import { orUserError, UserError } from "../../util/errors.ts";
import { printable } from "../../util/printable.ts";
import { counted } from "../../util/words.ts";

const NEXT_STEPS = `  wardpack check          shows what it finds
  wardpack check --fix    mends what is safe to mend
  wardpack check --write-baseline wardpack-baseline.jsonl
                          records the rest. Then uncomment "baseline:" in
                          wardpack.yaml, and only new findings fail
`;

function summaryOf({ rules, exclude, notes }: Migration, source: string): string {
  const errors = [...rules.values()].filter(({ severity }) => severity === "error").length;
  const counts = `${counted(errors, "rule")} on, ${rules.size - errors} off, ${counted(exclude.length, "path")} left out`;
  const differences = notes.map((note) => bulleted(note, "  ", 80)).join("");
  return `Carried over ${printable(source)}: ${counts}.\n${differences && `\nWhat differs:\n${differences}`}`;
}

/** Gives what to tell the user. `from` names a kube-linter configuration, in place of the one in the folder. */
export async function initialise(folder: string, from: string | undefined, replaces: boolean): Promise<string> {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) throw new UserError(`${folder} is not a folder`);
  const [usual = "", ...others] = CONFIG_NAMES.map((name) => join(folder, name));
  const existing = [usual, ...others].find((file) => lstatSync(file, { throwIfNoEntry: false }));
  if (existing && !replaces) throw new UserError(`${existing} exists already; --force replaces it`);

  const source = from ?? KUBE_LINTER_NAMES.map((name) => join(folder, name)).find((file) => existsSync(file));
  const checker = new Checker(PolicyModule.load(DEFAULT_POLICY));
  const migration = source
    ? carryOver(await readKubeLinterConfig(source, checker), resolve(folder), checker)
    : undefined;
  const file = existing ?? usual;
  const text = configText(migration, source && basename(source));
  orUserError(`cannot write ${file}`, () => writeAtomically(file, [text]), causeOfWriting);

  const where = resolve(folder) === process.cwd() ? "" : `, in ${printable(folder)}`;
  return `Wrote ${printable(file)}.\n${migration ? summaryOf(migration, source ?? "") : ""}\nNext${where}:\n${NEXT_STEPS}`;
}
