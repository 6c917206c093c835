/** Gives editors the types of the SDK and of AssemblyScript, wherever wardpack and the compiler are installed. */
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { printNote } from "../../report/output.ts";
import { causeOf } from "../../util/errors.ts";
import { publicTypes, SDK_IMPORT } from "../compiler/public-sdk.ts";
import { findCompiler } from "../compiler/toolchain.ts";

/** Git ignores this folder, since what it holds depends on the machine. */
const TYPES_FOLDER = ".wardpack";
const SDK_TYPES = `${TYPES_FOLDER}/sdk.d.ts`;
const LANGUAGE_TYPES = `${TYPES_FOLDER}/assemblyscript.d.ts`;
const HEADING = "// Written anew by wardpack test and wardpack build.\n";

/** `up` leads from the file's folder to the pack. */
export function tsconfigOf(up: "." | ".."): object {
  return {
    compilerOptions: {
      target: "esnext",
      module: "esnext",
      moduleResolution: "bundler",
      noLib: true,
      types: [],
      strict: true,
      experimentalDecorators: true,
      skipLibCheck: true,
      noEmit: true,
      paths: { [SDK_IMPORT]: [`${up}/${SDK_TYPES}`] },
    },
    include: [`${up}/assembly`, `${up}/${LANGUAGE_TYPES}`],
  };
}

export function writeEditorTypes(root: string): void {
  const folder = join(realpathSync(root), TYPES_FOLDER);
  // If no compiler is installed yet, the path is where `npm install` will put it.
  const compiler = findCompiler(root)?.folder ?? join(folder, "../node_modules/assemblyscript");
  const language = relative(folder, join(compiler, "std/assembly/index.d.ts")).replaceAll("\\", "/");
  const files = {
    [SDK_TYPES]: HEADING + publicTypes(),
    [LANGUAGE_TYPES]: `${HEADING}/// <reference path=${JSON.stringify(language)} />\n`,
    [`${TYPES_FOLDER}/.gitignore`]: "*\n",
  };
  mkdirSync(folder, { recursive: true });
  for (const [path, text] of Object.entries(files)) {
    const file = join(root, path);
    if (!existsSync(file) || readFileSync(file, "utf8") !== text) writeFileSync(file, text);
  }
}

/** The types are written only if a tsconfig.json asks for them. A build does not need them, so a failure is a note. */
export function refreshEditorTypes(root: string): void {
  const configs = ["tsconfig.json", "assembly/tsconfig.json"].map((file) => join(root, file));
  try {
    if (configs.some((file) => existsSync(file) && readFileSync(file, "utf8").includes(SDK_TYPES)))
      writeEditorTypes(root);
  } catch (error) {
    printNote(`cannot write the editor's types in ${join(root, TYPES_FOLDER)}: ${causeOf(error)}`);
  }
}
