/** This is the contract between the render queue and a renderer. */

import type { ValueSet } from "../config/charts.ts";
import type { Config } from "../config/config.ts";
import type { ConfigFinder } from "../config/finder.ts";

import type { ArgoCluster } from "../model/argo-cluster.ts";
import type { Delivery, DeploymentCount, Unrendered, Unseen, UnusedRole } from "../model/deployment.ts";
import type { Input, InputSet } from "../model/input.ts";
import type { InputError, Skipped } from "../model/results.ts";

import type { Artifact } from "../workspace/artifact.ts";
import type { FoundFile } from "../workspace/find.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { RenderedObject } from "./objects.ts";
import type { ProgramOutputs } from "./program-outputs.ts";
import type { Remote } from "./remote.ts";
import type { RenderScope } from "./scope.ts";
import type { Sources } from "./sources.ts";

/** Helm and Argo CD would learn this from the cluster that they run in. */
export interface Destination {
  namespace?: string;
  /** Charts see these as `.Capabilities.APIVersions`. */
  apiVersions: string[];
  /** Lists the clusters that the Argo CD in a namespace has. */
  argoClusters?(namespace: string): Promise<ArgoCluster[] | { refusal: string }>;
}

export interface RenderOptions {
  /** Without this no program is started, and renderers only tell patches from whole objects. */
  renders: boolean;
  /** What Flux's and Argo CD's objects deploy is left out, as for a command that applies the input itself. */
  ignoresDeployers?: boolean;
  allowsRemote: boolean;
  allowsPlugins: boolean;
  /** What programs print is looked up in the cache on the disk, and kept there. */
  keepsRenderings?: boolean;
  /** The workspace has text that its user has not saved, so nothing is added to that cache. */
  hasUnsavedText?: boolean;
  /** A finding in a chart's template also gets the places in values files that gave the field. */
  tracesValues?: boolean;
  /** These replace the value sets that the settings list. */
  values?: ValueSet;
  /** This replaces the version in the settings. */
  kubernetesVersion?: string;
  destination?: Destination;
}

/** A chart is rendered with these values, and judged by these settings. */
export interface ChartRelease {
  values: ValueSet;
  config: Config;
}

/** An editor's server lets a build be foretold from the last, and judges again with the real one if that was done. */
export interface Forecasting {
  isWanted: boolean;
  wasUsed: boolean;
}

export interface RenderContext {
  workspace: Workspace;
  options: RenderOptions;
  scope: RenderScope;
  sources: Sources;
  configs: ConfigFinder;
  remote: Remote;
  /** A chart in this source has only the files that the source has. */
  artifact?: Artifact;
  /** Gives the renderings of the chart in a folder, if no deployer installs it. */
  releasesOf(chart: string): Promise<ChartRelease[]>;
  /** Gives the texts of the CRDs that the settings and the flags add to those of the input. */
  definitions(config: Config): Promise<Input[]>;
  cache: ProgramOutputs;
  forecasting?: Forecasting;
}

/** This has appeared since the renderer was last asked. */
export interface Arrivals {
  /** Only the first round has files. */
  files: FoundFile[];
  /** These came from the jobs of the round before. */
  outputs: JobOutput[];
}

export interface Renderer {
  /** Adds to the plan the jobs that the arrivals call for. */
  discover(arrivals: Arrivals, plan: RenderPlan, context: RenderContext): Promise<void>;
  /**
   * Prepares further rounds on a finished plan, now that the files at these real paths have other contents. It gives
   * false if only a new plan can tell what they come to, as a renderer without this does.
   */
  resume?(edited: string[], plan: RenderPlan, context: RenderContext): Promise<boolean>;
  /** No further job runs, unless the plan is resumed. */
  finish?(context: RenderContext): void;
}

export interface Job {
  /** A job whose key has been seen is not run again, which ends a cycle. */
  key: string;
  label: string;
  /** These settings judge its output. */
  config: Config;
  /** No file that the user asked about goes into it, so its output is only context and its failure is no error. */
  isContext?: boolean;
  /** No deployer asks for it. It renders a chart or a kustomization just as that is written. */
  asWritten?: {
    folder: string;
    /** These are the real paths of its files. */
    reads: string[];
    valuesFiles?: string[];
    /** Says whether it is needless, given the files that deployers render. */
    isReplacedBy(isDeployed: (file: string) => boolean): boolean;
  };
  /** Gives the number of bytes that it renders. The largest jobs start first, so that none is left to run alone. */
  size?(): number;
  run(): Promise<JobOutput>;
}

export interface JobOutput {
  set: InputSet;
  /** These are the objects of `set`, for a renderer that follows some of them. */
  objects?: RenderedObject[];
  errors: InputError[];
  /** These files went into it, and the user asked about them. */
  used: string[];
  unrendered?: Unrendered[];
  unseen?: Unseen[];
}

/** The plan says which files are rendered, skipped, or checked as they are. */
export class RenderPlan {
  readonly jobs: Job[] = [];
  readonly errors: InputError[] = [];
  readonly skipped: Skipped[] = [];
  readonly deployments: DeploymentCount = { total: 0, rendered: 0 };
  /** A sound release or Application installs the charts in these folders. */
  readonly deployedCharts = new Set<string>();
  /** These files are not checked as they are. Each has the reason to give if no rendering uses it. */
  readonly withheld = new Map<string, string>();
  /** This is known of files that are checked as they are. */
  readonly deliveries = new Map<string, Delivery>();
  /** The kustomization above each of these files or folders would list it if it were deployed, and does not. */
  readonly unlisted = new Map<string, { by: string; isCertain: boolean; role?: UnusedRole }>();
  /** These files belong to a Component, whose variables are for whatever includes it to fill in. */
  readonly ofComponents = new Set<string>();
  /** These files may be templates. Each has the reason for skipping it if it is one. */
  readonly possibleTemplates = new Map<string, string>();
  /** These are the folders of the input's charts. */
  readonly charts: string[] = [];
  /** What these files hold has decided which kustomizations are built. */
  readonly restsOn = new Set<string>();
  /** It was resumed, and the edits turned out to change which files are deployed. */
  isOutdated = false;
}

export function failed(...errors: InputError[]): JobOutput {
  return { set: [], errors, used: [] };
}
