/** Holds the trees of what deploys what. Each starts at a file or a rendering that no deployer brings. */

import type { Config } from "../../config/config.ts";
import type { Job, JobOutput } from "../../render/plan.ts";
import type { Controller, Deployed, Outcome } from "./controller.ts";

export abstract class Branch {
  objects: Deployed[] = [];
  /** It is undefined until the deployers among its objects have been looked for. */
  children?: Deployment[];
  /** It has yet to be rendered again, after an edit or a round that was given up. */
  isDue = false;
  abstract readonly entry: Entry;
  /** This names the cluster that gets its objects, and is empty for the entry's own. */
  abstract readonly target: string;
  abstract readonly config: Config;

  get deployments(): Deployment[] {
    return (this.children ?? []).flatMap((child) => [child, ...child.deployments]);
  }
}

/** Somebody applies an entry by hand, or bootstraps a cluster from it. It is a plain file, or a job's output. */
export class Entry extends Branch {
  readonly entry = this;
  readonly target = "";
  output?: JobOutput;
  /** It lies in the folder of this kustomization, which does not list it. */
  unusedBy?: string;
  /** Its deployer failed, which is reported, so it is judged without what that would have given it. */
  isOrphan = false;
  /** A deployer whose path is wrong seems meant to bring it, so what it fails to render is the same fault. */
  isStranded = false;
  /** One of its own deployments reads its files, as Flux's bootstrap does, and that output stands for it. */
  isSelfDeployed = false;

  constructor(
    readonly folder: string,
    readonly config: Config,
    readonly seed: { file: string } | { job: Job },
  ) {
    super();
  }

  get isUndeployed(): boolean {
    return this.unusedBy !== undefined || this.isOrphan;
  }

  isReplacedBy(isDeployed: (file: string) => boolean): boolean {
    return "file" in this.seed
      ? isDeployed(this.seed.file)
      : (this.seed.job.asWritten?.isReplacedBy(isDeployed) ?? false);
  }
}

export class Deployment extends Branch {
  readonly entry: Entry;
  outcome?: Outcome;
  runs = 0;
  /** The user asked about an object that it reads, and so has to hear if it cannot be rendered. */
  foundAsked = false;
  /** Its last run was told of these. */
  apiVersions: string[] = [];
  /** Each says whether something that the last run rested on has changed since. */
  checks: (() => boolean)[] = [];

  constructor(
    readonly parent: Branch,
    public deployer: Deployed,
    readonly controller: Controller,
  ) {
    super();
    this.entry = parent.entry;
  }

  get target(): string {
    return this.outcome?.target ?? this.parent.target;
  }

  get config(): Config {
    return this.outcome?.output?.rendering.config ?? this.parent.config;
  }

  get ancestors(): Deployment[] {
    return this.parent instanceof Deployment ? [this.parent, ...this.parent.ancestors] : [];
  }
}

export function readsOf(deployments: Deployment[]): Set<string> {
  return new Set(deployments.flatMap(({ outcome }) => outcome?.reads ?? []));
}
