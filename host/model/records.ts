/** These are the records of assembly/component/checker.wit, which documents their fields. */
import type { Severity } from "./catalogue.ts";

/** Both are byte offsets into a source. */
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
  /** A foreign policy gives none. */
  age?: "unknown" | "new" | "old" | "unseen-at-admission";
  message: string;
  help: string;
  path: string;
  span: Span;
  fix: { safe: boolean; patch: string } | undefined;
  stablePath?: string;
  /** A foreign policy, or a module of the first release, gives no `detail` and no `value`. */
  detail?: string;
  value?: string;
  ignoredBy?: number;
}

export interface CheckedObject {
  source: number;
  object: ObjectName;
  findings: GuestFinding[];
  ignores: GuestIgnore[];
}

export interface GuestIgnore {
  name: string;
  reason: string;
  isOwn: boolean;
  path: string;
  span: Span;
  isUsed: boolean;
}

export interface AddedObject {
  object: ObjectName;
  position: number;
  json: string;
}

export interface GuestDocument {
  status: "read" | "unsure" | "refused" | "malformed" | "other" | "invalid-json";
  span: Span;
  position: number;
  text: string;
}

/** Says whether only a complete YAML parser can tell what the document holds. */
export function isUnsure(status: GuestDocument["status"]): status is "unsure" | "invalid-json" {
  return status === "unsure" || status === "invalid-json";
}

export interface Reading {
  objects: number;
  remarks: GuestDocument[];
}

export interface Gap {
  cause: "no-schema" | "unusable-definition" | "unevaluated" | "unevaluated-policy";
  text: string;
  objects: number;
  source: number;
  object: ObjectName;
  path: string;
  span: Span;
}

export interface SchemaNeed {
  id: number;
  source: number;
  apiVersion: string;
  kind: string;
  isBuiltIn: boolean;
}

export interface Question {
  kind: string;
  /** It is empty for all namespaces. */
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
