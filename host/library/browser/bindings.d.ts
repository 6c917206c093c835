/** scripts/exports/browser.ts has jco generate this module, whose own declarations exist only after a build. */
declare module "jco:bindings" {
  type Bindings = Omit<import("../../model/checker.ts").CheckerApi, "module">;

  /** This holds the component's core modules in base64, by file name. */
  export const CORE_MODULES: Record<string, string>;

  export function instantiate(
    getCoreModule: (name: string) => WebAssembly.Module,
    imports: object,
    instantiateCore: (module: WebAssembly.Module, imports?: WebAssembly.Imports) => WebAssembly.Instance,
  ): { checker: Bindings };
}
