/** Works out a stack's presence and health from the objects that matched and the reads that failed. */

import { qualifiedKind } from "../../util/api-version.ts";
import type { ClusterError } from "../client/failure.ts";
import type { Verdict } from "./verdict.ts";

export type Presence = "present" | "absent" | "unknown";
export type Health = "healthy" | "progressing" | "unhealthy" | "unknown";

export interface Match {
  apiVersion: string;
  kind: string;
  namespace?: string;
  name: string;
  uid: string;
  /** The owner is the object's controller. */
  ownerUid?: string;
  /** An object that has no health has no verdict. */
  verdict?: Verdict;
  /** This is true if the verdict says too little to stand for the objects that this one controls. */
  isOnlyAboutItself?: boolean;
}

export interface Member extends Match {
  /** An object is not judged if its owner's health stands for it. */
  isJudged: boolean;
}

export interface ReadFailure {
  /** A failure of the whole cluster has no name. */
  name?: string;
  apiVersion?: string;
  kind?: string;
  error: ClusterError;
}

export interface Summary {
  presence: Presence;
  /** The health is null unless the stack is present. */
  health: Health | null;
  ready: number;
  total: number;
}

export interface Stack extends Summary {
  selector: string;
  members: Member[];
  unread: ReadFailure[];
}

const BOOKKEEPING = ["Endpoints", "discovery.k8s.io/EndpointSlice", "apps/ControllerRevision"];

/** Kubernetes copies the labels of a Service or a pod template onto these kinds, which have no status. */
export function isBookkeeping(type: { apiVersion: string; kind: string }): boolean {
  return BOOKKEEPING.includes(qualifiedKind(type));
}

/** A CronJob has no health, but its past Jobs say nothing of it either. */
function speaksForDependants(owner: Match): boolean {
  if (qualifiedKind(owner) === "batch/CronJob") return true;
  return owner.verdict !== undefined && owner.verdict.status !== "Unknown" && !owner.isOnlyAboutItself;
}

function isJudged(match: Match, byUid: Map<string, Match>): boolean {
  const ownerOf = ({ ownerUid = "" }: Match): Match | undefined => byUid.get(ownerUid);
  const owner = ownerOf(match);
  if (!owner || !speaksForDependants(owner)) return true;
  // Objects that own each other would all go unjudged.
  const above = new Set<Match>();
  for (let next: Match | undefined = owner; next && !above.has(next); next = ownerOf(next)) above.add(next);
  return above.has(match);
}

export function isCounted({ isJudged, verdict }: Member): boolean {
  return isJudged && verdict !== undefined && verdict.status !== "Unknown";
}

function tally(members: Member[]): Pick<Summary, "ready" | "total"> {
  const counted = [...new Map(members.filter(isCounted).map((member) => [member.uid, member])).values()];
  return { ready: counted.filter(({ verdict }) => verdict?.status === "Current").length, total: counted.length };
}

function healthOf(members: Member[], unread: ReadFailure[]): Health {
  const statuses = new Set(members.filter((member) => member.isJudged).map(({ verdict }) => verdict?.status));
  if (statuses.has("Failed")) return "unhealthy";
  if (statuses.has("InProgress") || statuses.has("Terminating")) return "progressing";
  return unread.length > 0 || statuses.has("Unknown") ? "unknown" : "healthy";
}

function inOrder(a: Match, b: Match): number {
  const key = (["kind", "apiVersion", "namespace", "name"] as const).find((field) => a[field] !== b[field]);
  return key === undefined ? 0 : (a[key] ?? "") < (b[key] ?? "") ? -1 : 1;
}

export function stackOf(selector: string, matches: Match[], unread: ReadFailure[]): Stack {
  // Where two groups serve one object, the first stays: discovery lists Kubernetes' own groups first.
  const byUid = new Map(matches.toReversed().map((match) => [match.uid, match]));
  const members = [...byUid.values()].sort(inOrder).map((match) => ({ ...match, isJudged: isJudged(match, byUid) }));
  const presence = !members.every(isBookkeeping) ? "present" : unread.length > 0 ? "unknown" : "absent";
  const health = presence === "present" ? healthOf(members, unread) : null;
  return { selector, presence, health, ...tally(members), members, unread };
}

/** Each word is that of the worst stack, and what is known to be wrong counts before what is unknown. */
export function overallSummary(stacks: Stack[]): Summary {
  const presences: Presence[] = ["absent", "unknown", "present"];
  const healths: (Health | null)[] = ["unhealthy", "progressing", "unknown", null, "healthy"];
  return {
    presence: presences.find((word) => stacks.some(({ presence }) => presence === word)) ?? "unknown",
    health: healths.find((word) => stacks.some(({ health }) => health === word)) ?? null,
    ...tally(stacks.flatMap(({ members }) => members)),
  };
}
