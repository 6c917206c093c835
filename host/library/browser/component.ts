/** Runs `all` through the component's bindings, where the command calls the core module itself. */

import { CORE_MODULES, instantiate } from "jco:bindings";
import { CATALOGUE_SECTION, type Catalogue, DEFAULT_POLICY } from "../../model/catalogue.ts";
import type { CheckerApi } from "../../model/checker.ts";
import { trustedEvaluator } from "../../pipeline/evaluate.ts";
import type { ModuleLoader } from "../../pipeline/policies.ts";
import { instantiateWithHost } from "./host-calls.ts";

async function compile(): Promise<ModuleLoader> {
  const modules = new Map<string, WebAssembly.Module>();
  for (const [name, base64] of Object.entries(CORE_MODULES))
    modules.set(name, await WebAssembly.compile(Buffer.from(base64, "base64")));
  const section = (name: string): unknown => {
    const [bytes] = [...modules.values()].flatMap((module) => WebAssembly.Module.customSections(module, name));
    return bytes && JSON.parse(new TextDecoder().decode(bytes));
  };
  const catalogue = section(CATALOGUE_SECTION) as Catalogue;
  const module = { label: DEFAULT_POLICY, catalogue, section, isForeign: false };
  const newReader = (): CheckerApi => ({
    ...instantiate((name) => modules.get(name) as WebAssembly.Module, {}, instantiateWithHost).checker,
    module,
  });
  return {
    newReader,
    load: async () => ({ evaluators: [trustedEvaluator(module, newReader)], knownRules: () => catalogue.rules }),
  };
}

let compiled: Promise<ModuleLoader> | undefined;

export function loadComponent(): Promise<ModuleLoader> {
  compiled ??= compile();
  return compiled;
}
