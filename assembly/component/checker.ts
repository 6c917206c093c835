/** This file exports the functions of checker.wit in the canonical ABI. The command calls the same ones directly. */

import { Document, ReadStatus } from "../document/document";
import { parseJson } from "../document/json-reader";
import { JsonWriter } from "../document/json-writer";
import { Node } from "../document/node";
import { repeatedKeys } from "../document/repeated";
import { allocateSource, Source } from "../document/source";
import { spanOf } from "../document/span";
import { Engine } from "../engine/engine";
import { Policy } from "../engine/policy";
import { ClusterContext } from "../files/cluster-context";
import { EnforcedPolicies } from "../files/enforced-policies";
import { FileRun, InputObject } from "../files/file-run";
import { Manifests } from "../files/manifests";
import { maskedSpans } from "../files/masked-spans";
import { Finding } from "../findings/finding";
import { maskedPointer } from "../findings/masking";
import { Severity } from "../findings/rule";
import { Ignore } from "../ignores/ignore";
import { markIgnored } from "../ignores/ignores";
import { ADMISSION_POLICY_RULE } from "../kubernetes/admission-policies";
import { Definition } from "../kubernetes/crd";
import { Delivery } from "../kubernetes/delivery";
import { Resource } from "../kubernetes/resource";
import { Gap } from "../kubernetes/schema-gaps";
import { validate as admitRequest } from "../kubewarden/guest";
import { keep, mark, releaseAll, releaseUnkept } from "../memory/arena";
import { readDocuments } from "../readers/documents";
import { exemptOwnerKinds } from "../settings/controllers";
import { Elsewhere } from "../settings/elsewhere";
import { Selection } from "../settings/selection";
import { NEVER, Settings } from "../settings/settings";
import { writeChecked, writeEntry, writeSpan } from "./findings";
import { adaptToForeign, foreignPolicy, markForeignIgnored } from "./foreign-policy";
import { Records } from "./records";
import { assignSchemaIn, writeMissingSchemas, writeNeeds } from "./schemas";

/** These values of `document-status` follow those of `ReadStatus`. */
const MALFORMED = 3;
const OTHER = 4;
const INVALID_JSON = 5;
/** `results` returns once it has used this much memory, which then is used again. */
const BATCH_BYTES: usize = 1 << 20;

let run: FileRun | null = null;
let isForeign = false;
let enforced: EnforcedPolicies | null = null;

/** Hosts size their arguments exactly, so there is never a block to grow. */
export function allocateArgument(size: usize): usize {
  return allocateSource(size);
}

export function afterCall(): void {
  releaseUnkept();
}

function textAt(units: usize, length: usize): string {
  return String.UTF16.decodeUnsafe(units, length << 1);
}

export function begin(
  createPolicy: () => Policy,
  settingsAt: usize,
  settingsLength: usize,
  optionsAt: usize,
  optionsLength: usize,
): usize {
  const joined = textAt(settingsAt, settingsLength) + textAt(optionsAt, optionsLength);
  const size = (<usize>joined.length) << 1;
  // The arguments lie above the previous set, so move them down before anything can overwrite them.
  releaseAll();
  const moved = allocateSource(size);
  memory.copy(moved, changetype<usize>(joined), size);
  const given = parseJson(textAt(moved, settingsLength));
  const options = parseJson(textAt(moved + (settingsLength << 1), optionsLength));

  if (ADVISES_HOST) isForeign = options.has("foreign");
  const policy = ADVISES_HOST && isForeign ? foreignPolicy(options.get("foreign")) : createPolicy();
  const settings = new Settings(policy, given);
  if (ADVISES_HOST && isForeign) adaptToForeign(settings);
  if (!given.isWritten()) settings.problems.add(given, "not valid JSON");
  if (!options.isMap()) settings.problems.add(Node.missing(), "the options are not a JSON object");
  const selection = new Selection(
    options.get("admission").isTrue(),
    options.get("select"),
    options.get("named"),
    options.get("ignore"),
    options.get("cluster", "live").isTrue(),
  );
  if (ADVISES_HOST && options.has("controls")) selection.controls = options.get("controls");
  selection.refuseInertRules(settings);
  const unread = options.get("cluster", "unread").items();
  for (let i = 0; i < unread.length && !selection.assumesWorst; i++)
    settings.elsewhere.push(new Elsewhere(unread[i], settings.problems));
  if (LOOKS_BEYOND_PODS) {
    const unseen = options.get("unseen").items();
    for (let i = 0; i < unseen.length; i++) settings.elsewhere.push(Elsewhere.unseen(unseen[i], settings.problems));
  }
  const cluster: ClusterContext | null = options.has("cluster") ? new ClusterContext(options.get("cluster")) : null;
  const found = settings.problems.found;
  run = found.length == 0 ? new FileRun(new Engine(policy, settings, selection), cluster) : null;
  if (READS_CRDS) enforced = run !== null ? run!.setUpPolicies(options.get("admissionPolicies")) : null;
  keep();

  const problems = new Records();
  for (let i = 0; i < found.length; i++) problems.next().string(found[i].message).string(found[i].node.pointer);
  const failOn = settings.failOn == NEVER ? 0 : 1 | ((settings.failOn - Severity.Info) << 8);
  return new Records().list(problems).word(failOn).address;
}

function writeDocument(records: Records, document: Document, base: usize, text: string): void {
  records
    .next()
    .word(document.isInvalidJson ? INVALID_JSON : document.outcome)
    .word(document.start - base)
    .word(document.end - base);
  records.word(document.position - base).string(text);
}

function writeRemark(records: Records, status: i32, node: Node, base: usize, text: string): void {
  const span = spanOf(node);
  records
    .next()
    .word(status)
    .word(span.start - base)
    .word(span.end - base)
    .word(span.start - base)
    .string(text);
}

function readManifests(bytes: usize, size: usize, remarks: Records): Manifests {
  const documents = readDocuments(new Source(bytes, bytes + size));
  const manifests = new Manifests();
  for (let i = 0; i < documents.length; i++) {
    if (documents[i].outcome == ReadStatus.Read) manifests.add(documents[i].root);
    else writeDocument(remarks, documents[i], bytes, documents[i].reason);
  }
  for (let i = 0; i < manifests.faults.length; i++) {
    writeRemark(remarks, MALFORMED, manifests.faults[i].node, bytes, manifests.faults[i].message);
  }
  for (let i = 0; i < manifests.others.length; i++) {
    writeRemark(remarks, OTHER, manifests.others[i].node, bytes, manifests.others[i].message);
  }
  return manifests;
}

function addSource(sourceId: u32, bytes: usize, size: usize, isContext: bool): usize {
  const remarks = new Records();
  const manifests = readManifests(bytes, size, remarks);
  const current = run;
  let added = 0;
  if (current !== null && manifests.resources.length > 0) {
    const before = current.entries.length;
    current.add(manifests.resources, sourceId, bytes, bytes + size, isContext);
    added = current.entries.length - before;
    keep();
  }
  return new Records().word(added).list(remarks).address;
}

export function add(sourceId: u32, bytes: usize, size: usize): usize {
  return addSource(sourceId, bytes, size, false);
}

export function addContext(sourceId: u32, bytes: usize, size: usize): usize {
  return addSource(sourceId, bytes, size, true);
}

export function define(bytes: usize, size: usize): usize {
  const remarks = new Records();
  const resources = readManifests(bytes, size, remarks).resources.filter((resource) => Definition.isOne(resource));
  const current = run;
  for (let i = 0; READS_CRDS && current !== null && i < resources.length; i++) {
    const definition = new Definition(resources[i]);
    const flaw = definition.flaw;
    if (flaw !== null) writeRemark(remarks, MALFORMED, flaw.node, bytes, flaw.message);
    else current.definitions!.give(definition);
  }
  if (resources.length > 0) keep();
  return new Records().word(resources.length).list(remarks).address;
}

export function schemaNeeds(withBuiltIn: bool): usize {
  const current = run;
  const list = new Records();
  if (current !== null) writeNeeds(list, current, withBuiltIn);
  return new Records().list(list).address;
}

export function assignSchema(bytes: usize, size: usize): bool {
  const current = run;
  return current !== null && assignSchemaIn(current, bytes, size);
}

export function observe(bytes: usize, size: usize): void {
  const current = run;
  if (current === null) return;
  current.observe(readManifests(bytes, size, new Records()).resources);
  keep();
}

export function questions(): usize {
  const current = run;
  const cluster: ClusterContext | null = current !== null ? current.cluster : null;
  const list = new Records();
  for (let i = 0; LOOKS_BEYOND_PODS && cluster !== null && i < cluster.questions.length; i++)
    list.next().string(cluster.questions[i].kind).string(cluster.questions[i].namespace);
  return new Records().list(list).address;
}

export function nextSet(): void {
  const current = run;
  if (current !== null) current.nextSet();
}

export function describe(jsonAt: usize, length: usize): void {
  const current = run;
  if (current === null) return;
  current.delivery = length > 0 ? new Delivery(parseJson(textAt(jsonAt, length))) : null;
  keep();
}

function ignoresOf(resource: Resource, findings: Finding[]): Ignore[] {
  return ADVISES_HOST && isForeign ? markForeignIgnored(resource, findings) : markIgnored(resource, findings);
}

export function results(identifies: bool): usize {
  const current = run;
  const objects = new Records();
  const hasMore = current !== null && current.checked < current.entries.length;
  const start = mark();
  while (current !== null && current.checked < current.entries.length && mark() - start < BATCH_BYTES) {
    const entry = current.entries[current.checked++];
    if (entry.isContext) continue;
    let findings = current.check(entry);
    const ignores: Ignore[] = current.honoursAnnotations() ? ignoresOf(entry.resource, findings) : [];
    if (READS_CRDS && enforced !== null) findings = findings.concat(enforced!.check(entry.resource));
    if (findings.length + ignores.length > 0)
      writeChecked(objects, entry, findings, ignores, identifies, current.engine);
  }
  return new Records().word(hasMore ? 1 : 0).list(objects).address;
}

function listOf(texts: string[]): usize {
  const list = new Records();
  for (let i = 0; i < texts.length; i++) list.next().string(texts[i]);
  return new Records().list(list).address;
}

export function running(): usize {
  const current = run;
  const names: string[] = current !== null ? current.engine.runningRules() : [];
  if (READS_CRDS && enforced !== null) names.push(ADMISSION_POLICY_RULE);
  return listOf(names);
}

export function exemptOwners(): usize {
  const current = run;
  return listOf(ADVISES_HOST && current !== null ? exemptOwnerKinds(current.engine.settings.controllers) : []);
}

function writeGap(records: Records, gap: Gap, entry: InputObject): void {
  records.next().word(gap.cause).string(gap.text).word(gap.objects);
  writeSpan(writeEntry(records, entry).string(maskedPointer(gap.node)), gap.node, entry);
}

export function gaps(): usize {
  const current = run;
  const list = new Records();
  if (READS_CRDS && current !== null && current.definitions!.gaps.all.length > 0) {
    const all = current.definitions!.gaps.all;
    const entryOf = new Map<Resource, InputObject>();
    for (let i = 0; i < current.entries.length; i++) entryOf.set(current.entries[i].resource, current.entries[i]);
    for (let i = 0; i < all.length; i++) writeGap(list, all[i], entryOf.get(all[i].resource));
  }
  if (READS_CRDS && current !== null) writeMissingSchemas(list, current);
  return new Records().list(list).address;
}

function entriesOf(sourceId: u32): InputObject[] {
  const current = run;
  return current !== null ? current.entriesOf(sourceId) : [];
}

export function secrets(sourceId: u32): usize {
  const entries = entriesOf(sourceId);
  const spans = maskedSpans(entries);
  const list = new Records();
  for (let i = 0; i < spans.length; i++)
    list
      .next()
      .word(spans[i].start - entries[0].base)
      .word(spans[i].end - entries[0].base);
  return new Records().list(list).address;
}

/** `secrets` uses this in a module without the schemas, which cannot tell what is harmless. */
export function wholeSource(sourceId: u32): usize {
  const entries = entriesOf(sourceId);
  const list = new Records();
  if (entries.length > 0)
    list
      .next()
      .word(0)
      .word(entries[0].sourceEnd - entries[0].base);
  return new Records().list(list).address;
}

export function objects(sourceId: u32): usize {
  const entries = entriesOf(sourceId);
  const list = new Records();
  for (let i = 0; i < entries.length; i++) {
    const resource = entries[i].resource;
    if (resource.template !== null) continue;
    list.next().string(resource.apiVersion).string(resource.kind).string(resource.namespace).string(resource.name);
    list.word(resource.root.start - entries[i].base).string(new JsonWriter().node(resource.root).toString());
  }
  return new Records().list(list).address;
}

export function toJson(bytes: usize, size: usize): usize {
  const documents = readDocuments(new Source(bytes, bytes + size));
  const list = new Records();
  for (let i = 0; i < documents.length; i++) {
    const document = documents[i];
    if (document.outcome == ReadStatus.Read) {
      const repeated = repeatedKeys(document.root);
      document.position = repeated.length > 0 ? repeated[0].start : bytes;
    }
    const text =
      document.outcome == ReadStatus.Read ? new JsonWriter().node(document.root).toString() : document.reason;
    writeDocument(list, document, bytes, text);
  }
  return new Records().list(list).address;
}

export function validate(createPolicy: () => Policy, payloadAt: usize, length: usize): usize {
  return new Records().string(admitRequest(createPolicy(), Source.of(textAt(payloadAt, length))).toString()).address;
}
