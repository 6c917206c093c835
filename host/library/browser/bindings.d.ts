/** What scripts/exports/browser.ts has jco generate. Its own declarations exist only after a build. */
declare module "jco:bindings" {
  type CheckerApi = import("../../model/checker.ts").CheckerApi;
  type ReviewedObject = import("../../model/records.ts").ReviewedObject;
  type GuestFinding = import("../../model/records.ts").GuestFinding;

  type Identity = Record<"stablePath" | "detail" | "value", string>;

  export interface Bindings extends Omit<CheckerApi, "module" | "review"> {
    results(identities: boolean):
      | (Omit<ReviewedObject, "findings"> & {
          findings: { finding: GuestFinding; identity: Identity; ignoredBy?: number }[];
        })[]
      | undefined;
  }

  /** The component's core modules in base64, by file name. */
  export const CORE_MODULES: Record<string, string>;

  export function instantiate(
    getCoreModule: (name: string) => WebAssembly.Module,
    imports: object,
    instantiateCore: (module: WebAssembly.Module, imports?: WebAssembly.Imports) => WebAssembly.Instance,
  ): { checker: Bindings };
}
