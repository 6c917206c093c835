/** Makes the component's bindings look like the command's `Checker`. */
import { type Bindings, CORE_MODULES, instantiate } from "jco:bindings";
import type { RunnableChecker } from "../../check/check-set.ts";
import { DEFAULT_POLICY } from "../../config/policies.ts";
import { CATALOGUE_SECTION, type Catalogue } from "../../runtime/catalogue.ts";
import type { Checker } from "../../runtime/checker.ts";
import { instantiateWithHost } from "./host-calls.ts";

/** All that the library asks of a checker. */
type ComponentChecker = RunnableChecker & Pick<Checker, "toJson"> & { module: { catalogue: Catalogue } };

function checkerOver(bindings: Bindings, catalogue: Catalogue): ComponentChecker {
  return {
    ...bindings,
    module: { label: DEFAULT_POLICY, catalogue },
    takesDefinitions: true,
    review: (identities) =>
      bindings.results(identities)?.map((object) => ({
        ...object,
        findings: object.findings.map(({ finding, identity, ignoredBy }) => ({
          ...finding,
          stablePath: identity.stablePath || undefined,
          detail: identity.detail || undefined,
          value: identities ? identity.value : undefined,
          ignoredBy,
        })),
      })),
  };
}

async function compile(): Promise<() => Checker> {
  const modules = new Map<string, WebAssembly.Module>();
  for (const [name, base64] of Object.entries(CORE_MODULES))
    modules.set(name, await WebAssembly.compile(Buffer.from(base64, "base64")));
  const [section] = [...modules.values()].flatMap((module) =>
    WebAssembly.Module.customSections(module, CATALOGUE_SECTION),
  );
  const catalogue: Catalogue = JSON.parse(new TextDecoder().decode(section));
  return () => {
    const { checker } = instantiate((name) => modules.get(name) as WebAssembly.Module, {}, instantiateWithHost);
    return checkerOver(checker, catalogue) as Checker;
  };
}

let compiled: Promise<() => Checker> | undefined;

/** Gives a function that makes a new instance. */
export function loadComponent(): Promise<() => Checker> {
  compiled ??= compile();
  return compiled;
}
