/** What is to become of each file: rendered, skipped, or checked as it is. */

import type { InputError } from "../../check/results.ts";
import type { GatherOptions } from "../gather.ts";
import type { InputSet } from "../inputs.ts";
import type { Scope } from "./scope.ts";
import type { Sources } from "./sources.ts";

export interface Context {
  options: GatherOptions;
  scope: Scope;
  sources: Sources;
}

export interface Product {
  set: InputSet;
  errors: InputError[];
  /** The files that went into it and that the user asked about. */
  used: string[];
}

export interface Job {
  label: string;
  run(): Promise<Product>;
}

export class Plan {
  readonly jobs: Job[] = [];
  readonly errors: InputError[] = [];
  /** The files that are not checked as they are, each with the reason to give if no rendering uses it. */
  readonly withheld = new Map<string, string>();
  /** The files that may be templates of a chart, although they lie outside its templates folder. */
  readonly besideTemplates = new Set<string>();
}

export function failed(...errors: InputError[]): Product {
  return { set: [], errors, used: [] };
}
