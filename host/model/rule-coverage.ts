/** A module says in a custom section which kinds its rules judge and read at admission. */
import type { Kind } from "./kinds.ts";

export const COVERAGE_SECTION = "wardpack.coverage";

export interface CoveredKind extends Kind {
  /** This operator brings its CRD. A kind that every cluster serves has none. */
  operator?: string;
}

/** Kinds are given as indexes into `ModuleCoverage.kinds`. */
export interface RuleCoverage {
  /** This is an index into `ModuleCoverage.kindLists`, which many rules share. */
  judges: number;
  /** These words of `@kinds` also stand for kinds that the module does not know: `any`, `workloads`, `*.example.com`. */
  openEnded?: string[];
  /** All or some of its findings rest on other objects. */
  fromOthers?: "all" | "some";
  reads?: number[];
  /** The last three come from the tags of the same names. Without them, a rule may deny any request for its kinds. */
  narrowedBy?: string;
  configMapText?: string;
  scale?: { kinds: number[]; below?: string };
}

export interface ModuleCoverage {
  kinds: CoveredKind[];
  kindLists: number[][];
  /** The key is the rule's name. Rules for files only are left out. */
  rules: Record<string, RuleCoverage>;
  /** These are the module's default settings. */
  defaults: Record<string, unknown>;
  /** The cluster is taken to serve these kinds, beside those that Kubewarden's metadata asks for. */
  served?: number[];
}

/** Gives the rules whose findings rest on no other object. */
export function selfContainedRules(modules: { section(name: string): unknown }[]): Set<string> {
  const rules = modules.flatMap((module) =>
    Object.entries((module.section(COVERAGE_SECTION) as ModuleCoverage | undefined)?.rules ?? {}),
  );
  return new Set(rules.flatMap(([name, { fromOthers }]) => (fromOthers ? [] : [name])));
}
