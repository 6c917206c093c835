/** These types hold what the host knows of how objects reach a cluster. Rules read it, and give the verdicts. */

import type { ObjectId, ObjectName } from "./records.ts";
import type { PreviousVersions } from "./update.ts";

/** This is known of the objects of one input. */
export interface Delivery {
  /** Helm printed them. */
  isFromChart?: boolean;
  /** Flux or Argo CD applies them. A plain file may only lie beside what does. */
  hasDeployer?: boolean;
  /** No tool has yet to fill them in, so a `${NAME}` reaches the API server as it stands. */
  isFinal?: boolean;
  /** Their deployer failed, or nothing includes their Component, so what would be substituted is not known. */
  awaitsVariables?: boolean;
  /** The deployer applies them this way. Leave it out where that is not certain. */
  applied?: "server-side" | "client-side" | "whole";
  /** The deployer is a Flux Kustomization with `force`. */
  isForced?: boolean;
  /** Argo CD leaves some fields of the object as the cluster has them, by `RespectIgnoreDifferences=true`. */
  keepsLiveFields?: boolean;
  /** A renderer has had the values of Secrets at hand for the object, so its old version may hold earlier ones. */
  holdsSecrets?: boolean;
  /** This is the same for all the objects of one rendering, and differs within a set for those of another. */
  rendering?: string;
  /** Flux finds no value for these variables. The object still holds each as `${NAME}`, at these JSON pointers. */
  undefinedVariables?: { name: string; paths: string[]; nearest?: string }[];
  /** They lie in the folder of this kustomization, and no rendering uses their file. */
  unusedBy?: string;
  /** That file is evidently meant as this. */
  unusedAs?: UnusedRole;
  /** Nothing deploys them, so they satisfy no reference of an object that is deployed. */
  isUndeployed?: boolean;
  /** The object is a release, and its chart knows these values. */
  knownValues?: KnownValues[];
  /** An Application of Argo CD deploys the object. `destination` is its field of that name. */
  application?: { project: string; destination: unknown; isClusterWide: boolean };
  /** The objects would update these. */
  previous?: PreviousVersions;
  /** A cluster gave those, as it stores them. */
  isPreviousLive?: boolean;
  /** The change takes the object away. These deployed it, the nearest first, and each has a new version unless it is gone too. */
  removal?: { deployers: { old: unknown; new?: unknown }[] };
  /** It lies in the folder crds/ of a chart. */
  isChartCrd?: boolean;
  /** All inputs of a set have the same one. */
  cluster?: Cluster;
}

export type UnusedRole = "patch" | "resource";

export function isUndeployed(delivery: Delivery | undefined): boolean {
  return delivery?.isUndeployed === true || delivery?.unusedBy !== undefined;
}

export interface KnownValues {
  /** This tells the release from others of its input. */
  object?: ObjectId;
  /** This is the JSON pointer of the values in the object. */
  path: string;
  /** Its keys are those that the chart has, to any depth. */
  keys: KeyTree;
}

export interface KeyTree {
  [key: string]: KeyTree;
}

/** The set is what one cluster gets, so nothing needs to be guessed from its objects' names. */
export interface Cluster {
  id: number;
  /** These are other clusters for certain, whose objects do not count for this one. The rest may be applied beside it. */
  rivals: number[];
  /** Its deployments start in this folder. */
  folder: string;
  /** This names it if its deployers run in another cluster, and is empty otherwise. */
  target: string;
}

/** This object of Flux or Argo CD deploys others. */
export interface Deployer {
  name: ObjectName;
  value: unknown;
  /** It lies in this cluster itself. */
  cluster?: Cluster;
  parent?: Deployer;
}

/** Something that was not rendered may make such objects, so none of them is reported as missing. */
export interface Unseen {
  /** Without one, they may be in any namespace. Objects that have no namespace are always possible. */
  namespace?: string;
  /** Only these kinds are possible, written as in `elsewhere`. */
  kinds?: string[];
  /** A chart makes them, and so they are taken to be none of Flux's or Argo CD's own kinds. */
  isFromChart?: boolean;
}

/**
 * These causes lie outside the input. --allow-remote would fetch what is `remote`, a `plugin` is a program of the
 * user's, and what is `live` needs a controller or a service that only the cluster has.
 */
export const OUTSIDE_CAUSES = ["remote", "plugin", "live"] as const;
export type OutsideCause = (typeof OUTSIDE_CAUSES)[number];

/** This says why something was not rendered, in whole or in part. */
export interface Omission {
  /** It completes "… was not rendered, since …" and names nothing in particular, so that like omissions share it. */
  cause: string;
  /** This names the particular chart, path or address, or gives a program's complaint. It holds no secret. */
  detail?: string;
  /** This tells the user what to do. Omissions with one cause have one remedy. */
  remedy: string;
  /** The deployment would fail for real too. Without this, it is only out of our reach. */
  isFault?: boolean;
  outside?: OutsideCause;
  /** It may be a fault, or only be owed to the object's other omissions. */
  mayFollowFromOthers?: boolean;
  /** A plugin runs in this folder, and may write what the files there need. */
  pluginFolder?: string;
  /** A deployer's path names this folder, which does not exist. */
  absentFolder?: string;
}

/** The input deploys this, and it could not be rendered. */
export interface Unrendered extends Omission {
  /** This is a release or the like. A chart or a kustomization that none deploys has the kind Chart or Kustomization. */
  object: ObjectId;
  file: string;
  line?: number;
  column?: number;
  /** The rest of it was rendered and judged. */
  isPartial?: boolean;
  /** The setting `unrendered` accepts it, for this reason. */
  acceptedFor?: string;
  /** It is a chart's dependency that is turned off, which needs no setting to accept it. */
  isTurnedOff?: boolean;
}

/** A deployment is a Flux Kustomization, a HelmRelease or the like, counted once for each cluster that gets it. */
export interface DeploymentCount {
  total: number;
  /** These were rendered whole. */
  rendered: number;
}
