/** These types hold all that the pipeline takes. Nothing here is a flag, and nothing is read or written except through it. */

import type { Config } from "../config/config.ts";
import type { FinderOptions } from "../config/finder.ts";
import type { SchemaLocation } from "../config/schema-locations.ts";
import type { Input } from "../model/input.ts";
import type { Finding, Results } from "../model/results.ts";
import type { Changes } from "../model/update.ts";
import type { RenderContext, RenderOptions } from "../render/plan.ts";
import type { QueueOptions } from "../render/queue.ts";
import type { Remote } from "../render/remote.ts";
import { STANDARD_INPUT_NAME } from "../workspace/workspace.ts";
import type { ClusterSource } from "./cluster-rounds.ts";
import type { Collected } from "./collect.ts";
import type { SchemaSource } from "./definitions.ts";
import type { EvaluationOptions } from "./evaluate.ts";
import type { SchemaFinder } from "./json-schemas.ts";
import type { Pipeline } from "./pipeline.ts";
import type { ModuleLoader, RuleOptions } from "./policies.ts";
import type { Setup } from "./setup.ts";

export interface RunOptions
  extends RuleOptions,
    FinderOptions,
    Pick<EvaluationOptions, "excerpts" | "wantsIdentities" | "inputNoun"> {
  /** These modules replace those that the settings list. */
  policies: string[];
  render: RenderOptions;
  /** Without this, the baselines that the settings name are read. */
  baseline?: BaselineOptions;
}

export interface BaselineOptions {
  action: "read" | "prune" | "write" | "none";
  /** This replaces the baselines that the settings name. */
  file?: string;
}

export const DEFAULT_OPTIONS: RunOptions = {
  policies: [],
  select: [],
  ignore: [],
  overrides: {},
  render: { renders: true, allowsRemote: false, allowsPlugins: false },
};

/** Sets the input beside an earlier state, and tells its objects what they would update. */
export interface Updates {
  compare(pipeline: Pipeline, target: FileTarget, collected: Collected): Promise<Update>;
}

export interface Update {
  notes: string[];
  /** Only a Git revision gives these, and the next two. */
  changes?: Changes;
  /** These settings judge what is removed, even if no file of theirs is left. */
  configs?: Config[];
  addRemovals?(setup: Setup, results: Results): Promise<void>;
  markerFor(config: Config): EvaluationOptions["markOld"];
}

/** The command, the library and a browser each supply these in their own way. */
export interface Services extends QueueOptions {
  modules: ModuleLoader;
  schemas: SchemaSource[];
  /** Without this, no JSON Schema is looked for. Its locations come before those of the settings. */
  jsonSchemas?: { find: SchemaFinder; locations: SchemaLocation[] };
  cluster?: ClusterSource;
  /** Without this, files are judged as if all their objects were new. */
  updates?: Updates;
  /** Without this, nothing outside the workspace can be had. */
  remote?: Remote;
  /** Pipelines that share this run a program once for the same input. */
  programOutputs?: RenderContext["cache"];
  /** Without this, every build is a real one. */
  forecasting?: RenderContext["forecasting"];
}

/** A run is asked about these files, folders and globs of the workspace. */
export interface FileTarget {
  paths: string[];
  /** All of this folder is read, and only `paths` are reported on. */
  within?: string;
  /** A named file or standard input need not hold an object. */
  mayBeEmpty?: boolean;
  /** An editor names whatever is open, so a named file is skipped if it is plainly no manifest. */
  mayBeOther?: boolean;
}

/** These texts lie in no workspace, and are judged as they are. */
export interface TextTarget {
  inputs: Input[];
  /** Without this, the settings of the working folder judge them. */
  config?: Config;
  /** This is set if they are a cluster's objects, which have no comments and no paths. */
  live?: {
    /** Only this namespace was read. */
    namespace?: string;
    /** Some objects of what was read are left out. */
    isPartial: boolean;
    /** Moves the findings to the objects that the user should mend. */
    attribute(results: Results, setup: Setup): Promise<void>;
    /** Says whether the object was read, if it exists. */
    hasObject(object: Pick<Finding["object"], "kind" | "namespace">): boolean;
  };
}

export type Target = FileTarget | TextTarget;

export function isLive(target: Target): boolean {
  return "inputs" in target && target.live !== undefined;
}

/** An error about the input as a whole calls it by this name. */
export function nameOfTarget(target: Target): string {
  if ("paths" in target) return target.paths.join(" ").replace(/^-$/, STANDARD_INPUT_NAME);
  const [first, second] = target.inputs;
  return first && !second ? first.file : "<input>";
}
