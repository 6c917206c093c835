/** The records of assembly/component/checker.wit, which documents their fields. */
import type { Severity } from "./catalogue.ts";

/** Byte offsets into a source. */
export interface Span {
  start: number;
  end: number;
}

export interface ObjectName {
  apiVersion: string;
  kind: string;
  namespace: string;
  name: string;
}

/** Reports leave out a name or a namespace that an object lacks. */
export type ObjectId = Pick<ObjectName, "apiVersion" | "kind"> & Partial<ObjectName>;

export interface GuestFinding {
  rule: string;
  severity: Severity;
  message: string;
  help: string;
  path: string;
  span: Span;
  fix: { safe: boolean; patch: string } | undefined;
}

export interface CheckedObject {
  source: number;
  object: ObjectName;
  findings: GuestFinding[];
}

/** One name in an ignore annotation. */
export interface GuestIgnore {
  name: string;
  reason: string;
  isOwn: boolean;
  path: string;
  span: Span;
  isUsed: boolean;
}

export interface ReviewedFinding extends GuestFinding {
  stablePath?: string;
  detail?: string;
  /** Absent unless the run asked for identities and the module can give them. It may be empty. */
  value?: string;
  /** An index into the object's ignores. */
  ignoredBy?: number;
}

export interface ReviewedObject extends CheckedObject {
  findings: ReviewedFinding[];
  ignores?: GuestIgnore[];
}

export interface AddedObject {
  object: ObjectName;
  position: number;
  json: string;
}

export interface GuestDocument {
  status: "read" | "unsure" | "refused" | "malformed" | "other";
  span: Span;
  position: number;
  text: string;
}

export interface Reading {
  objects: number;
  remarks: GuestDocument[];
}

export interface Gap {
  cause: "no-schema" | "unusable-definition" | "unevaluated";
  text: string;
  objects: number;
  source: number;
  object: ObjectName;
  path: string;
  span: Span;
}

export interface Question {
  kind: string;
  /** Empty for all. */
  namespace: string;
}

export interface SettingsProblem {
  message: string;
  path: string;
}

export interface Start {
  problems: SettingsProblem[];
  failOn: Severity | undefined;
}
