/** Reads the records of assembly/component/checker.wit from a module's memory. */

import { SEVERITIES, type Severity } from "../model/catalogue.ts";
import type {
  CheckedObject,
  Gap,
  GuestDocument,
  GuestFinding,
  GuestIgnore,
  ObjectName,
  Reading,
  ReviewedFinding,
  ReviewedObject,
} from "../model/records.ts";
import type { Fields } from "./fields.ts";

const STATUSES = ["read", "unsure", "refused", "malformed", "other"] as const;
const GAP_CAUSES = ["no-schema", "unusable-definition", "unevaluated"] as const;

export function readGuestDocument(fields: Fields): GuestDocument {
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
  return { objects: fields.word(), remarks: fields.list(readGuestDocument) };
}
