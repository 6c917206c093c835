/** Turns a rendered object into an input whose findings lead back to the sources. */

import type { Config } from "../config/config.ts";
import { childOf, type SourceNode } from "../document/node.ts";
import type { Delivery } from "../model/deployment.ts";
import type { Input } from "../model/input.ts";
import type { Origin, Trace } from "../model/origin.ts";
import type { ObjectName } from "../model/records.ts";
import type { Rendering } from "../model/results.ts";
import type { Upstream } from "../model/update.ts";
import { getOrSet } from "../util/once.ts";
import { textAt } from "../util/values.ts";
import { nodeAt, UNKNOWN, writtenAs } from "./derived.ts";
import { fieldPathOf, type PathStep, sourceKeyOf } from "./field-path.ts";
import { framedLocationOf, narrowedTo, placeOf } from "./location.ts";
import type { RenderContext } from "./plan.ts";

/** This rule is about the very variables that have no value. */
const ABOUT_VARIABLES = "flux-variable-undefined";

export interface RenderedObject {
  node: SourceNode;
  /** A program printed it as this. Without them it is the node's value. */
  bytes?: Buffer;
  /** Helm printed it as this, which repeats a key that the value no longer shows. */
  repeating?: Buffer;
  /** Every rendering of one written object has the same one. */
  identity: string;
  writtenName?: Trace["writtenName"];
  /** The rendering added these texts to its names. */
  affixes: string[];
  /** The patches or the data in these files went into it. */
  shapedBy: string[];
  isTemplated?: boolean;
  /** Its deployer is told to leave it alone, so it deploys nothing in turn. */
  isIgnored?: boolean;
  /** The deployer makes it by itself, so rules may ask about it and do not judge it. */
  isImplied?: boolean;
  /** These texts in it, each like `${NAME}`, stand for values that cannot be known. */
  unknowns: string[];
  secrets: string[];
  delivery?: Delivery;
  /** Says whether a finding that leads here belongs to another object, which the user did not ask about. */
  isOfAnother?(written: SourceNode): boolean;
}

/** This is one rendering, as far as its objects need to know. */
export interface RenderingScope {
  by: Rendering;
  config: Config;
  /** A finding that leads to no written line points here. */
  owner: SourceNode | string;
  upstream?: { versions: SourceNode[]; given: unknown };
  isAsked(file: string): boolean;
}

export function nameOf(object: unknown): ObjectName {
  const metadata = childOf(object, "metadata");
  const text = (map: unknown, key: string): string => textAt(map, key) ?? "";
  const [apiVersion, kind] = [text(object, "apiVersion"), text(object, "kind")];
  return { apiVersion, kind, namespace: text(metadata, "namespace"), name: text(metadata, "name") };
}

/** The user asked about the file that it is written in, or about one that patches it. */
export function isAskedObject(
  { node, shapedBy }: RenderedObject,
  { isAsked, config }: RenderingScope,
  { scope }: RenderContext,
): boolean {
  return isAsked(node.document.path) || (!scope.isExcluded(node.document.path, config) && shapedBy.some(isAsked));
}

/** Labels and selectors are judged whole. In any other map, an unknown value says nothing of the rest. */
function holdsUnknown(fieldPath: PathStep[], unknowns: string[]): boolean {
  const { key = "", value } = fieldPath.at(-1) ?? {};
  const isWhole = typeof value === "string" || /selector$|labels$/i.test(String(key));
  const text = `${key} ${isWhole ? JSON.stringify(value) : ""}`;
  return unknowns.some((unknown) => text.includes(unknown));
}

/** An editor has the same objects judged after each edit. */
const printed = new WeakMap<RenderedObject, Buffer>();

function bytesOf({ node, bytes, repeating }: RenderedObject): Buffer {
  if (!repeating) return bytes ?? Buffer.from(JSON.stringify(node.value));
  // The deployer may have given it its namespace since.
  const { namespace } = nameOf(node.value);
  const withNamespace = (whole: string, indent: string): string =>
    namespace === "" || whole.includes(`\n${indent}namespace:`)
      ? whole
      : `${whole}${indent}namespace: ${JSON.stringify(namespace)}\n`;
  return Buffer.from(`${repeating}\n`.replace(/^metadata:\s*\n( +).*\n(?:(?: .*)?\n)*/m, withNamespace));
}

const upstreams = new WeakMap<RenderingScope, Upstream>();

function upstreamOf(rendering: RenderingScope, { sources }: RenderContext): Upstream | undefined {
  const { upstream } = rendering;
  const locate = (node: SourceNode) => (wantsExcerpt: boolean) => {
    const written = writtenAs({ node, form: "object" });
    return written && written !== UNKNOWN ? framedLocationOf(written, sources, wantsExcerpt) : placeOf(node);
  };
  return (
    upstream &&
    getOrSet(upstreams, rendering, () => ({
      ...upstream,
      versions: upstream.versions.map((node) => ({ value: node.value, locate: locate(node) })),
    }))
  );
}

export function inputOf(object: RenderedObject, rendering: RenderingScope, context: RenderContext): Input {
  const { node, identity, writtenName, isTemplated, secrets, delivery } = object;
  const { by, config, owner, isAsked } = rendering;
  const { scope, sources } = context;
  const trace: Origin["trace"] = (finding, wantsExcerpt) => {
    const fieldPath = fieldPathOf(node.value, finding.path);
    const keys = fieldPath.map(({ key }) => key);
    if (finding.rule !== ABOUT_VARIABLES && holdsUnknown(fieldPath, object.unknowns)) return undefined;
    // A rule about the whole of an image reference may be about its tag.
    const part = /:[^/]*[^\w./:@-][^/]*$/.test(String(fieldPath.at(-1)?.value)) ? "tag" : finding.imagePart;
    const found = writtenAs({ node: nodeAt(node, keys), form: "object" }, part);
    const variable = finding.rule === ABOUT_VARIABLES ? /"(\w+)"/.exec(finding.message)?.[1] : undefined;
    const written = variable && typeof found === "object" ? narrowedTo(`\${${variable}`, found, sources) : found;
    if (written === UNKNOWN || (written && object.isOfAnother?.(written.node))) return undefined;
    const file = written?.node.document.path ?? (typeof owner === "string" ? owner : owner.document.path);
    if (scope.isExcluded(file, config) || !(isAsked(file) || isAsked(node.document.path))) return undefined;
    const unplaced = () => (typeof owner === "string" ? { file: scope.nameOf(owner) } : placeOf(owner));
    const value = written?.isKey ? undefined : written?.node.value;
    const isQuoted = value !== undefined && secrets.length === 0 && finding.message.includes(JSON.stringify(value));
    const location = written ? framedLocationOf({ ...written, isQuoted }, sources, wantsExcerpt) : unplaced();
    const given = [...object.affixes, `"${finding.object.namespace}"`];
    const sourceKey = sourceKeyOf(identity, finding, fieldPath, given);
    return { ...location, template: written?.template, writtenName, sourceKey };
  };
  const counted = isAskedObject(object, rendering, context) ? identity : undefined;
  return {
    file: node.document.text.file,
    read: () => getOrSet(printed, object, () => bytesOf(object)),
    isExpected: true,
    rendered: {
      by,
      identity: counted,
      origin: { trace },
      isTemplated,
      secrets,
      upstream: upstreamOf(rendering, context),
    },
    delivery: secrets.length > 0 ? { ...delivery, holdsSecrets: true } : delivery,
  };
}

/** Gives an object that no build has renamed or shaped, and that holds nothing unknown or secret. */
export function bareObject(node: SourceNode, identity: RenderedObject["identity"]): RenderedObject {
  return { node, identity, affixes: [], shapedBy: [], unknowns: [], secrets: [] };
}
