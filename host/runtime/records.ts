/** Reads the records of assembly/component/checker.wit from a module's memory. */

import { SEVERITIES, type Severity } from "../model/catalogue.ts";
import type {
  AddedObject,
  CheckedObject,
  Gap,
  GuestDocument,
  GuestFinding,
  GuestIgnore,
  ObjectName,
  Reading,
  SchemaNeed,
} from "../model/records.ts";
import type { Fields } from "./fields.ts";

const STATUSES = ["read", "unsure", "refused", "malformed", "other", "invalid-json"] as const;
const AGES = ["unknown", "new", "old", "unseen-at-admission"] as const;
const GAP_CAUSES = ["no-schema", "unusable-definition", "unevaluated", "unevaluated-policy"] as const;

export function readGuestDocument(fields: Fields): GuestDocument {
  const status = STATUSES[fields.word()] as GuestDocument["status"];
  return { status, span: fields.span(), position: fields.word(), text: fields.string() };
}

function readFix(fields: Fields): GuestFinding["fix"] {
  const isPresent = fields.word() === 1;
  const fix = { safe: fields.word() === 1, patch: fields.sharedString() };
  return isPresent ? fix : undefined;
}

function readOptionalWord(fields: Fields): number | undefined {
  const isPresent = fields.word() === 1;
  const word = fields.word();
  return isPresent ? word : undefined;
}

function readFinding(fields: Fields, hasValues: boolean): GuestFinding {
  const rule = fields.sharedString();
  // Two enums of a byte each share this word.
  const enums = fields.word();
  return {
    rule,
    severity: SEVERITIES[enums & 0xff] as Severity,
    age: AGES[enums >> 8],
    message: fields.sharedString(),
    help: fields.sharedString(),
    path: fields.sharedString(),
    span: fields.span(),
    fix: readFix(fields),
    stablePath: fields.sharedString(),
    detail: hasValues ? fields.sharedString() : undefined,
    value: hasValues ? fields.sharedString() : undefined,
    ignoredBy: readOptionalWord(fields),
  };
}

function readObjectName(fields: Fields): ObjectName {
  return {
    apiVersion: fields.sharedString(),
    kind: fields.sharedString(),
    namespace: fields.sharedString(),
    name: fields.string(),
  };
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

export function readCheckedObject(fields: Fields, hasValues: boolean): CheckedObject {
  return {
    source: fields.word(),
    object: readObjectName(fields),
    findings: fields.list((finding) => readFinding(finding, hasValues)),
    ignores: fields.list(readIgnore),
  };
}

export function readAddedObject(fields: Fields): AddedObject {
  return { object: readObjectName(fields), position: fields.word(), json: fields.string() };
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

export function readSchemaNeed(fields: Fields): SchemaNeed {
  return {
    id: fields.word(),
    source: fields.word(),
    apiVersion: fields.sharedString(),
    kind: fields.sharedString(),
    isBuiltIn: fields.word() === 1,
  };
}

export function readReading(fields: Fields): Reading {
  return { objects: fields.word(), remarks: fields.list(readGuestDocument) };
}
