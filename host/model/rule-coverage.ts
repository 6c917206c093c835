/** What a module says about the kinds that its rules judge and read at admission, in a custom section. */
import type { Kind } from "./kinds.ts";

export const COVERAGE_SECTION = "wardpack.coverage";

export interface CoveredKind extends Kind {
  /** Who brings its CRD. Absent for a kind that every cluster serves. */
  operator?: string;
}

/** Kinds are given as indexes into `ModuleCoverage.kinds`. */
export interface RuleCoverage {
  /** An index into `ModuleCoverage.kindLists`, which many rules share. */
  judges: number;
  /** The words of `@kinds` that also stand for kinds that the module does not know: `any`, `workloads`, `*.example.com`. */
  openEnded?: string[];
  /** Whether all or some of its findings rest on other objects. */
  fromOthers?: "all" | "some";
  reads?: number[];
}

export interface ModuleCoverage {
  kinds: CoveredKind[];
  kindLists: number[][];
  /** By name. Rules for files only are left out. */
  rules: Record<string, RuleCoverage>;
  /** The module's default settings. */
  defaults: Record<string, unknown>;
  /** Kinds that the cluster is taken to serve, beside those that Kubewarden's metadata asks for. */
  served?: number[];
}
