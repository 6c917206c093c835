/** These steps of the compiler set what its flags cannot. */
import type * as syntax from "assemblyscript";
import type binaryen from "assemblyscript/binaryen";

/**
 * When told to shrink, the standard library joins strings in quadratic time and memory.
 * This keeps the flag from it, while the optimiser still shrinks.
 */
export class FastLibrary {
  declare readonly program: { options: { shrinkLevelHint: number } };

  afterParse(): void {
    this.program.options.shrinkLevelHint = 0;
  }
}

/**
 * Neither policy-server nor Node 20 inlines WASM calls, so the compiler inlines the small functions. The others stay
 * apart, even with one caller, since Node compiles a function only once it is called: the compiler's own limits add about a
 * sixth to a short run. It sets them just before it optimises, hence the setters are replaced.
 */
export class ModerateInlining {
  declare readonly program: syntax.Program;

  afterParse(): void {
    const { module } = this.program;
    const limits = { setAlwaysInlineMaxSize: 2, setFlexibleInlineMaxSize: 35, setOneCallerInlineMaxSize: 10 };
    for (const setter of Object.keys(limits) as (keyof typeof limits)[])
      module[setter] = module[setter].bind(module, limits[setter]);
  }
}

/** A second round, for size alone. It takes out nothing that the first has inlined, so it costs little speed. */
export function shrunk(tools: typeof binaryen, wasm: Uint8Array): Uint8Array {
  const module = tools.readBinary(wasm);
  const { SIMD128, BulkMemory, BulkMemoryOpt, SignExt, NontrappingFPToInt, MutableGlobals } = tools.Features;
  module.setFeatures(SIMD128 | BulkMemory | BulkMemoryOpt | SignExt | NontrappingFPToInt | MutableGlobals);
  tools.setOptimizeLevel(2);
  tools.setShrinkLevel(2);
  tools.setAlwaysInlineMaxSize(2);
  tools.setOneCallerInlineMaxSize(-1);

  module.optimize();
  module.runPasses(["reorder-functions"]);
  const bytes = module.emitBinary();
  module.dispose();
  return bytes;
}
