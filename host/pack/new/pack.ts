/** Implements `wardpack new pack`. */

import { mkdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { causeOf, orUserError } from "../../util/errors.ts";
import { PACK_FORMAT, readPackInfo } from "../compiler/pack-info.ts";
import { casesFileOf, policyFileOf, RULES_FOLDER } from "../compiler/paths.ts";
import { isReserved, isReservedPolicyName } from "../compiler/reserved-names.ts";
import { COMPILER_VERSION, findCompiler, INSTALL_COMPILER } from "../compiler/toolchain.ts";
import { tsconfigOf, writeEditorTypes } from "./editor-types.ts";
import { createFiles, type Files, isTaken, requireFree } from "./files.ts";
import { invocationIn, shellWord } from "./invocation.ts";
import { EXAMPLE, EXAMPLE_NAME, GITIGNORE, policyText, readme } from "./templates.ts";

export interface CreatedFiles {
  /** The paths start at the working folder. */
  written: string[];
  notes: string[];
  /** The user should type these next. */
  commands: string[];
}

/** The limit leaves room for what `scaffold` adds to the name. */
const LONGEST_NAME = 40;

/** The package, its first category and its first policy all get this name. */
export function packNameOf(root: string): string {
  const words = basename(resolve(root)).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const parts = words.slice(0, LONGEST_NAME).match(/[a-z0-9]+/g);
  const name = parts?.join("-") ?? "rules";
  const isUsable = /^[a-z]/.test(name) && name !== EXAMPLE_NAME && !isReserved(name) && !isReservedPolicyName(name);
  return isUsable ? name : `own-${name}`;
}

function json(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

function manifestOf(name: string, command: string): object {
  return {
    name,
    version: "0.1.0",
    private: true,
    scripts: { test: `${command} test`, build: `${command} build` },
    devDependencies: { assemblyscript: COMPILER_VERSION },
    wardpack: { format: PACK_FORMAT },
  };
}

/** A folder that is a project already keeps these. */
function keptNotes(root: string, kept: string[]): string[] {
  const notes = kept.map((file) => {
    const advice = file === ".gitignore" ? "; it should list build/" : "";
    return `${join(root, file)} exists, and is left as it is${advice}`;
  });
  try {
    readPackInfo(root);
    return notes;
  } catch (error) {
    return [...notes, `before the pack can build, mend ${causeOf(error)}`];
  }
}

export function createPack(root: string): CreatedFiles {
  // A build removes the modules that it finds in build/ and did not write.
  requireFree(root, [RULES_FOLDER, "test/rules", "policies", "build", ".wardpack"]);
  orUserError(`cannot create ${root}`, () => mkdirSync(root, { recursive: true }));
  const name = packNameOf(root);
  const { typed, scripted, isLocal } = invocationIn(root);
  const hasTsconfig = isTaken(join(root, "tsconfig.json"));
  const optional: Files = {
    "package.json": json(manifestOf(name, scripted)),
    [hasTsconfig ? "assembly/tsconfig.json" : "tsconfig.json"]: json(tsconfigOf(hasTsconfig ? ".." : ".")),
    ".gitignore": GITIGNORE,
    "README.md": readme(name, typed),
  };
  const kept = Object.keys(optional).filter((file) => isTaken(join(root, file)));
  const files: Files = {
    ...Object.fromEntries(Object.entries(optional).filter(([file]) => !kept.includes(file))),
    [policyFileOf(name)]: policyText(name),
    [`${RULES_FOLDER}/${name}/${EXAMPLE_NAME}.ts`]: EXAMPLE.rule,
    [casesFileOf({ category: name, name: EXAMPLE_NAME })]: EXAMPLE.cases,
  };
  createFiles(root, files);
  writeEditorTypes(root);

  const ownsManifest = "package.json" in files;
  const pathNote = `the scripts in package.json run wardpack by its path on this machine; once it is installed, globally or in the pack, write "wardpack" there`;
  return {
    written: Object.keys(files).map((file) => join(root, file)),
    notes: [...keptNotes(root, kept), ...(isLocal && ownsManifest ? [pathNote] : [])],
    commands: [
      ...(resolve(root) === resolve(".") ? [] : [`cd ${shellWord(root.replace(/^-/, "./-"))}`]),
      ...(findCompiler(root)?.version === COMPILER_VERSION ? [] : [ownsManifest ? "npm install" : INSTALL_COMPILER]),
      `${typed} test`,
      `${typed} build`,
    ],
  };
}
