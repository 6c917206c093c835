/** Runs the AssemblyScript compiler on one policy. */
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type binaryen from "assemblyscript/binaryen";
import { UserError } from "../errors.ts";
import { CHECKER_INTERFACE } from "../runtime/checker.ts";
import { CHECKER_FUNCTIONS, entrySource } from "./entry.ts";
import type { PolicyDefinition } from "./pack.ts";
import { schemaDataSource } from "./schema-data.ts";

const ENTRY = "module-entry.ts";
const GENERATED_TABLE = "assembly/schema/table.generated.ts";

const FLAGS = [
  ...["--runtime", "stub", "--enable", "simd", "--noAssert", "--noColors"],
  // policy-server interrupts a start section, so start-up code has to be an export.
  ...["--exportStart", "_start"],
  // Kubewarden does not link env.abort.
  ...["--use", "abort="],
  ...["--use", "__new=assembly/arena/allocateObject", "--use", "__renew=assembly/arena/resizeObject"],
  ...["--use", "__alloc=assembly/arena/allocate"],
];

async function loadCompiler(): Promise<[typeof import("assemblyscript/asc"), typeof binaryen]> {
  try {
    return [await import("assemblyscript/asc"), (await import("assemblyscript/binaryen")).default];
  } catch {
    throw new UserError('building needs the compiler; run "npm install --save-dev assemblyscript@0.28"');
  }
}

/** The component model's export names are no identifiers, so they are given after compiling. */
function nameExports(tools: typeof binaryen, module: binaryen.Module): void {
  const functionOf = (name: string): string => tools.getExportInfo(module.getExport(name)).value;
  for (const name of CHECKER_FUNCTIONS) {
    const identifier = `checker_${name.replaceAll("-", "_")}`;
    module.addFunctionExport(functionOf(identifier), `${CHECKER_INTERFACE}#${name}`);
    const hasResult = tools.getFunctionInfo(module.getFunction(functionOf(identifier))).results !== tools.none;
    if (hasResult) module.addFunctionExport(functionOf("checker_after"), `cabi_post_${CHECKER_INTERFACE}#${name}`);
    module.removeExport(identifier);
  }
  module.removeExport("checker_after");
  module.addFunctionExport(functionOf("_start"), "_initialize");
}

/**
 * When told to shrink, the standard library joins strings in quadratic time and memory.
 * This keeps the flag from it, while the optimiser still shrinks.
 */
class FastLibrary {
  declare readonly program: { options: { shrinkLevelHint: number } };

  afterParse(): void {
    this.program.options.shrinkLevelHint = 0;
  }
}

/** Gives the bare module. A `draft` is not optimised, which is several times quicker. */
export async function compile(root: string, policy: PolicyDefinition, mode: "release" | "draft"): Promise<Uint8Array> {
  const [asc, tools] = await loadCompiler();
  const optimisation = mode === "release" ? ["--optimizeLevel", "3", "--shrinkLevel", "1"] : ["--debug"];
  let wasm: Uint8Array | undefined;
  const { error, stderr } = await asc.main([ENTRY, "--outFile", "module.wasm", ...FLAGS, ...optimisation], {
    readFile(file) {
      if (file === ENTRY) return entrySource(policy);
      try {
        if (file.endsWith(GENERATED_TABLE))
          return schemaDataSource(readFileSync(resolve(root, file, "../table.txt"), "utf8"));
        return readFileSync(resolve(root, file), "utf8");
      } catch {
        return null;
      }
    },
    writeFile(_file, contents) {
      if (typeof contents !== "string") wasm = contents;
    },
    transforms: [
      FastLibrary as never,
      { afterCompile: (module: binaryen.Module) => nameExports(tools, module) } as never,
    ],
  });
  if (error || !wasm)
    throw new UserError(`${policy.name} does not compile:\n\n${`${stderr}`.trim() || error?.message}`);
  return wasm;
}
