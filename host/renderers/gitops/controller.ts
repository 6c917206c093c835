/** This is the contract between the planner and what stands in for one of Flux's or Argo CD's controllers. */

import type { Config } from "../../config/config.ts";
import type { SourceNode } from "../../document/node.ts";
import type { KnownValues, Omission, Unrendered, Unseen } from "../../model/deployment.ts";
import type { ObjectName } from "../../model/records.ts";
import { placeOf } from "../../render/location.ts";
import type { RenderedObject, RenderingScope } from "../../render/objects.ts";
import type { RenderContext } from "../../render/plan.ts";
import type { Checkout } from "./checkout.ts";

/** This object is on its way to a cluster. */
export interface Deployed extends RenderedObject {
  name: ObjectName;
  /** The user asked about it, and so about all that it deploys. */
  isAsked: boolean;
  /** It is a release that has been rendered, and its chart knows these values. */
  knownValues?: KnownValues[];
}

/** This is what a controller can learn of the cluster that it runs in. */
export interface Site {
  context: RenderContext;
  /** These settings judge the deployer. */
  config: Config;
  checkout: Checkout;
  /** The deployer was itself read from this revision of the checkout. It is undefined if no deployer brought it. */
  revision?: string;
  /** Nothing applies the deployer, or its parent failed, so what a parent would give it is not known. */
  isUndeployed: boolean;
  /** `kind` is like `source.toolkit.fluxcd.io/GitRepository`. If the answer changes later, the deployer is rendered again. */
  find(kind: string, namespace: string, name: string): Deployed | undefined;
  all(kind: string, accepts?: (object: Deployed) => boolean): Deployed[];
  /** These are the cluster's CRDs, as far as they are known yet. */
  definitions(): Deployed[];
  /** The cluster serves these beside the built-in ones, as far as is known yet. */
  apiVersions(): string[];
}

/** This is what one deployer comes to. */
export interface Outcome {
  /** It is undefined if nothing was rendered. */
  output?: { objects: RenderedObject[]; rendering: RenderingScope; isJudgedWhole: boolean };
  unrendered: Unrendered[];
  unseen: Unseen[];
  /** These files went into it, or would have, and so are not judged as they are written. */
  reads: string[];
  /** These files and folders lie among those that it applies, and it passes them over. */
  passedOver?: string[];
  /** It renders the charts in these folders. */
  charts?: string[];
  /** The user asked about the deployer, or about something else that goes into all of its output. */
  isAsked?: boolean;
  /** This names the cluster that gets the output, if it is not the deployer's own. */
  target?: string;
  revision?: string;
  knownValues?: KnownValues[];
  /** This tells what part of it could not be judged, for want of values that only the cluster has. */
  caveat?: { at: SourceNode; reason: string };
  /** Says whether the output might differ if the cluster served this API version too. */
  asksAbout?(apiVersion: string): boolean;
}

export interface Controller {
  /** It renders the objects of this kind, such as `helm.toolkit.fluxcd.io/HelmRelease`. */
  kind: string;
  /** It renders charts, which wait until the cluster's other objects are known. */
  isLate?: boolean;
  /** Gives the paths in the checkout that an object seems to deploy, as it is written. They only decide what comes first. */
  pathsOf?(object: SourceNode): string[];
  /** Gives the paths in the checkout that an object of any other kind names for it. They only help to find the root. */
  pathsNamedBy?(object: SourceNode): string[];
  render(deployer: Deployed, site: Site): Promise<Outcome>;
}

/** This is an omission with the node to blame. */
export interface Blocked extends Omission {
  at: SourceNode;
}

export function isBlocked<T extends object>(result: T | Blocked): result is Blocked {
  return "cause" in result;
}

export const ACCEPT_IT = 'accept it under "unrendered" in wardpack.yaml';

export function faultAt(at: SourceNode, cause: string, detail: string | undefined, remedy: string): Blocked {
  return { at, cause, detail, remedy, isFault: true };
}

export function labelOf({ kind, namespace, name }: ObjectName): string {
  return `${kind} ${namespace ? `${namespace}/` : ""}${name}`;
}

export function objectIdOf({ name }: Deployed): Unrendered["object"] {
  return { ...name, namespace: name.namespace || undefined };
}

export function unrenderedAt(deployer: Deployed, { at, ...omission }: Blocked, isPartial = false): Unrendered {
  const { file, line, column } = placeOf(at);
  return { ...omission, object: objectIdOf(deployer), file, line, column, isPartial };
}

export function blockedOutcome(deployer: Deployed, blocked: Blocked[], unseen: Unseen = {}): Outcome {
  // What has a wrong path or the like deploys nothing.
  const mayDeploy = blocked.length === 0 || blocked.some(({ isFault }) => !isFault);
  return {
    unrendered: blocked.map((each) => unrenderedAt(deployer, each)),
    unseen: mayDeploy ? [unseen] : [],
    reads: [],
  };
}
