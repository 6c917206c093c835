/** Runs the AssemblyScript compiler on one policy. */

import { resolve } from "node:path";
import type { DiagnosticMessage } from "assemblyscript/asc";
import type binaryen from "assemblyscript/binaryen";
import { DEFAULT_POLICY } from "../../model/catalogue.ts";
import { CHECKER_INTERFACE } from "../../runtime/checker.ts";
import { UserError } from "../../util/errors.ts";
import { describeErrors, describeIndirectError, describeUnfit } from "./diagnostics.ts";
import { checkerFunctionsOf, readsSchemas } from "./entry.ts";
import { requireConstantGlobals } from "./globals.ts";
import { LITERAL_FLAGS } from "./literals.ts";
import type { PolicyDefinition } from "./pack.ts";
import { holdsSdk } from "./paths.ts";
import { ENTRY, Sources } from "./sources.ts";
import { staticDataStep } from "./static-data.ts";
import { loadToolchain } from "./toolchain.ts";
import { FastLibrary, ModerateInlining, shrunk } from "./tuning.ts";
import { reasonUnfitForKubewarden } from "./wasm-sections.ts";

const FLAGS = [
  ...["--runtime", "stub", "--enable", "simd", "--noColors"],
  // policy-server interrupts a start section, so start-up code has to be an export.
  ...["--exportStart", "_start"],
  // Kubewarden does not link env.abort.
  ...["--use", "abort="],
  ...["--use", "__new=assembly/memory/arena/allocateObject", "--use", "__renew=assembly/memory/arena/resizeObject"],
  ...["--use", "__alloc=assembly/memory/arena/allocate"],
];

/** The unit is a page of 64 KiB. A rule that allocates without end is stopped here, rather than at 4 GiB. */
const TRIAL_MEMORY = 8192;

const OPTIMISED = ["--noAssert", "--optimizeLevel", "3"];

/**
 * `small` is the `release` of a policy that says `optimize: size`.
 * A `draft` is not optimised, which is several times quicker.
 * A `trial` is a draft that also checks each `!` and `assert`, and can say where it trapped.
 */
const MODES = {
  release: [...OPTIMISED, "--shrinkLevel", "0"],
  // A higher level saves 3% of the size, and costs a quarter more time in policy-server, which inlines nothing.
  small: [...OPTIMISED, "--shrinkLevel", "1", ...LITERAL_FLAGS],
  draft: ["--noAssert", "--debug"],
  trial: ["--debug", "--sourceMap", "--maximumMemory", String(TRIAL_MEMORY)],
};

export type Mode = keyof typeof MODES;

export interface Compiled {
  /** The module has none of our custom sections yet. */
  wasm: Uint8Array;
  sourceMap?: string;
  sources: Sources;
}

const ERROR_CATEGORY = 3;

/** The component model's export names are no identifiers, so they are given after compiling. */
function nameExports(tools: typeof binaryen, module: binaryen.Module, names: string[]): void {
  const functionOf = (name: string): string => tools.getExportInfo(module.getExport(name)).value;
  for (const name of names) {
    const identifier = `checker_${name.replaceAll("-", "_")}`;
    module.addFunctionExport(functionOf(identifier), `${CHECKER_INTERFACE}#${name}`);
    const hasResult = tools.getFunctionInfo(module.getFunction(functionOf(identifier))).results !== tools.none;
    if (hasResult) module.addFunctionExport(functionOf("checker_after"), `cabi_post_${CHECKER_INTERFACE}#${name}`);
    module.removeExport(identifier);
  }
  module.removeExport("checker_after");
  module.addFunctionExport(functionOf("_start"), "_initialize");
}

/** These set the constants of assembly/features.d.ts. */
function featureFlags({ name, rules }: PolicyDefinition): string[] {
  return Object.entries({
    READS_CRDS: readsSchemas(rules),
    TAKES_PARAMETERS: rules.some(({ parameters }) => parameters.length > 0),
    TAKES_QUANTITIES: rules.some(({ parameters }) => parameters.some(({ type }) => type.includes("quantity"))),
    LOOKS_BEYOND_PODS: rules.some(({ podSecurity }) => !podSecurity),
    JUDGES_SCALE: rules.some(({ scale }) => scale),
    ADVISES_HOST: name === DEFAULT_POLICY,
  }).flatMap(([flag, isNeeded]) => ["--use", `${flag}=${Number(isNeeded)}`]);
}

async function attempt(sources: Sources, flags: string[]) {
  const toolchain = await loadToolchain(sources.root);
  const { asc, tools } = toolchain;
  const isSmall = flags === MODES.small;
  const output: Partial<Compiled> = {};
  const errors: DiagnosticMessage[] = [];

  const args = [ENTRY, "--baseDir", resolve(sources.root), "--outFile", "module.wasm", ...FLAGS, ...flags];
  args.push(...featureFlags(sources.policy));
  const { error, stderr } = await asc.main(args, {
    readFile: (file) => sources.read(file),
    writeFile: (_file, contents) =>
      void Object.assign(output, { [typeof contents === "string" ? "sourceMap" : "wasm"]: contents }),
    reportDiagnostic: (diagnostic) => void (diagnostic.category === ERROR_CATEGORY && errors.push(diagnostic)),
    transforms: [
      (flags === MODES.release ? ModerateInlining : FastLibrary) as never,
      ...(isSmall || flags === MODES.release ? [staticDataStep(toolchain, isSmall) as never] : []),
      {
        afterCompile: (module: binaryen.Module) => nameExports(tools, module, checkerFunctionsOf(sources.policy.rules)),
      } as never,
    ],
  });
  if (isSmall && output.wasm) output.wasm = shrunk(tools, output.wasm);
  return { ...output, errors, log: `${stderr}`.trim() || error?.message };
}

/** Compiles the pack's rules one by one, to see which of them brings about an error outside its files. */
async function blameOneRule(root: string, policy: PolicyDefinition): Promise<string | undefined> {
  for (const rule of policy.rules.filter(({ isBorrowed }) => !isBorrowed)) {
    const sources = new Sources(root, { ...policy, rules: [rule] });
    const [first] = (await attempt(sources, ["--noEmit"])).errors;
    if (first) return describeIndirectError(sources, first);
  }
  return undefined;
}

export async function compile(root: string, policy: PolicyDefinition, mode: Mode): Promise<Compiled> {
  const sources = new Sources(root, policy);
  const flags = MODES[mode === "release" && policy.favoursSize ? "small" : mode];
  const { wasm, sourceMap, errors, log } = await attempt(sources, flags);
  if (!wasm) {
    const described = errors.length > 0 && (describeErrors(sources, errors) ?? (await blameOneRule(root, policy)));
    throw new UserError(described || `${policy.name} does not compile:\n\n${log}`);
  }
  if (!holdsSdk(root)) requireConstantGlobals(sources.written.values());
  const unfit = reasonUnfitForKubewarden(wasm);
  if (unfit) throw new UserError(describeUnfit(sources, unfit));
  return { wasm, sourceMap, sources };
}
