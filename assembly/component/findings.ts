import { Node } from "../document/node";
import { spanOf } from "../document/span";
import { Engine } from "../engine/engine";
import { InputObject } from "../files/file-run";
import { Finding } from "../findings/finding";
import { maskSecrets } from "../findings/masking";
import { offendingValue, storable } from "../findings/offending-value";
import { Places } from "../findings/places";
import { Severity } from "../findings/rule";
import { stablePath } from "../findings/stable-path";
import { Ignore } from "../ignores/ignore";
import { ADMISSION_POLICY_RULE } from "../kubernetes/admission-policies";
import { Resource } from "../kubernetes/resource";
import { Records } from "./records";

/** This is the size of a `finding` in bytes. */
const FINDING_SIZE = 92;

/** These are values of `age`. */
const enum Age {
  New = 1,
  Old,
  UnseenAtAdmission,
}

export function writeSpan(records: Records, node: Node, entry: InputObject): Records {
  const span = spanOf(node);
  return records.word(span.start - entry.base).word(span.end - entry.base);
}

/** This writes the entry's source and its `object-name`. */
export function writeEntry(records: Records, entry: InputObject): Records {
  const resource = entry.resource;
  records.word(entry.sourceId).string(resource.apiVersion).string(resource.kind);
  return records.string(resource.namespace).string(resource.name);
}

function ageOf(finding: Finding, resource: Resource, engine: Engine): Age {
  // The server holds every update to its policies, whatever the old version was like.
  if (READS_CRDS && finding.rule.name == ADMISSION_POLICY_RULE && finding.severity == Severity.Error) return Age.New;
  if (!engine.isSeenAtAdmission(finding, resource)) return Age.UnseenAtAdmission;
  return finding.isOld ? Age.Old : Age.New;
}

function writeFinding(records: Records, finding: Finding, entry: InputObject, age: Age): Records {
  const patch = finding.patch;
  maskSecrets(finding);
  records.string(finding.rule.name).word((finding.severity - Severity.Info) | (age << 8));
  records.string(finding.message).string(finding.helpText).string(finding.path);
  writeSpan(records, finding.node, entry).word(patch !== null ? 1 : 0);
  return records.word(finding.isFixSafe ? 1 : 0).string(patch !== null ? patch.toJson() : "");
}

/** This writes a `checked-object`. */
export function writeChecked(
  records: Records,
  entry: InputObject,
  findings: Finding[],
  ignores: Ignore[],
  identifies: bool,
  engine: Engine,
): void {
  const places = new Places(entry.resource);
  const list = new Records(findings.length * FINDING_SIZE);
  for (let i = 0; i < findings.length; i++) {
    const finding = findings[i];
    writeFinding(list.next(), finding, entry, ageOf(finding, entry.resource, engine));
    list.string(identifies ? stablePath(finding.node) : "");
    list.string(identifies ? storable(finding.detail, finding, places) : "");
    list.string(identifies ? offendingValue(finding, places) : "");
    list.word(finding.ignoredBy >= 0 ? 1 : 0).word(max(finding.ignoredBy, 0));
  }
  const annotations = new Records();
  for (let i = 0; i < ignores.length; i++) {
    const ignore = ignores[i];
    annotations.next().string(ignore.name).string(ignore.reason);
    annotations.word(ignore.peer == "" ? 1 : 0).string(ignore.annotation.pointer);
    // An owner's annotation lies in another source.
    const root = entry.resource.root;
    writeSpan(annotations, ignore.annotation.isWithin(root) ? ignore.annotation : root, entry).word(
      ignore.isUsed ? 1 : 0,
    );
  }
  writeEntry(records.next(), entry).list(list).list(annotations);
}
