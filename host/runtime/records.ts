/** The records of assembly/component/checker.wit, and how each is read. */
import { SEVERITIES, type Severity } from "./catalogue.ts";
import type { Fields } from "./fields.ts";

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

const STATUSES = ["read", "unsure", "refused", "malformed", "other"] as const;

export interface GuestDocument {
  status: (typeof STATUSES)[number];
  span: Span;
  position: number;
  text: string;
}

export interface Reading {
  objects: number;
  remarks: GuestDocument[];
}

const GAP_CAUSES = ["no-schema", "unusable-definition", "unevaluated"] as const;

export interface Gap {
  cause: (typeof GAP_CAUSES)[number];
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

export function readDocument(fields: Fields): GuestDocument {
  const status = STATUSES[fields.word()] as GuestDocument["status"];
  return { status, span: fields.span(), position: fields.word(), text: fields.string() };
}

function readFix(fields: Fields): GuestFinding["fix"] {
  const isPresent = fields.word() === 1;
  const fix = { safe: fields.word() === 1, patch: fields.sharedString() };
  return isPresent ? fix : undefined;
}

function readFinding(fields: Fields): GuestFinding {
  return {
    rule: fields.sharedString(),
    severity: SEVERITIES[fields.word()] as Severity,
    message: fields.sharedString(),
    help: fields.sharedString(),
    path: fields.sharedString(),
    span: fields.span(),
    fix: readFix(fields),
  };
}

export function readObjectName(fields: Fields): ObjectName {
  return {
    apiVersion: fields.sharedString(),
    kind: fields.sharedString(),
    namespace: fields.sharedString(),
    name: fields.string(),
  };
}

export function readCheckedObject(fields: Fields): CheckedObject {
  return {
    source: fields.word(),
    object: readObjectName(fields),
    findings: fields.list(readFinding),
  };
}

function readReviewedFinding(fields: Fields, hasValues: boolean, identities: boolean): ReviewedFinding {
  const finding: ReviewedFinding = readFinding(fields);
  finding.stablePath = fields.sharedString() || undefined;
  if (hasValues) {
    finding.detail = fields.sharedString() || undefined;
    const value = fields.sharedString();
    finding.value = identities ? value : undefined;
  }
  const isIgnored = fields.word() === 1;
  const index = fields.word();
  finding.ignoredBy = isIgnored ? index : undefined;
  return finding;
}

function readIgnore(fields: Fields): GuestIgnore {
  return {
    name: fields.string(),
    reason: fields.string(),
    isOwn: fields.word() === 1,
    path: fields.string(),
    span: fields.span(),
    isUsed: fields.word() === 1,
  };
}

/** Reads an `object-result`, or without `hasValues` a `reviewed-object`. */
export function readReviewedObject(fields: Fields, hasValues: boolean, identities: boolean): ReviewedObject {
  return {
    source: fields.word(),
    object: readObjectName(fields),
    findings: fields.list((finding) => readReviewedFinding(finding, hasValues, identities)),
    ignores: fields.list(readIgnore),
  };
}

export function readGap(fields: Fields): Gap {
  return {
    cause: GAP_CAUSES[fields.word()] as Gap["cause"],
    text: fields.string(),
    objects: fields.word(),
    source: fields.word(),
    object: readObjectName(fields),
    path: fields.string(),
    span: fields.span(),
  };
}

export function readReading(fields: Fields): Reading {
  return { objects: fields.word(), remarks: fields.list(readDocument) };
}
