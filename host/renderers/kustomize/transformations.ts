/** Reads what a kustomization does to the objects that it has gathered, in the order in which Kustomize does it. */

import { resolve } from "node:path";
import type { SourceNode } from "../../document/node.ts";
import { objectsIn } from "../../render/field-path.ts";
import type { Sources } from "../../render/sources.ts";
import { flatMapAsync } from "../../util/lists.ts";
import { isMap } from "../../util/values.ts";
import type { Kustomization } from "./kustomization.ts";
import { isInline } from "./references.ts";
import { namedBy, type ObjectState, selectedBy, type Target } from "./targets.ts";
import { imageWriter, mergeWriter, operationWriter, replacementWriter, settingWriter, type Writer } from "./writers.ts";

interface Transformation {
  /** Without one, it applies to every object. */
  target?: Target;
  writer?: Writer;
  /** This changes the names and labels by which later changes find the object. */
  update?(subject: ObjectState): void;
  deletes?: boolean;
  /** A patch is written in this file. */
  file?: string;
  /** It adds this text to names. */
  affix?: string;
}

const NEVER_RENAMED = ["Namespace", "CustomResourceDefinition", "APIService"];

function renaming(prefix: string, suffix: string): Transformation[] {
  const target: Target = ({ kind }) => !NEVER_RENAMED.includes(kind);
  const changes: Transformation[] = [
    { target, affix: prefix, update: ({ names }) => names.push(prefix + names.at(-1)) },
    { target, affix: suffix, update: ({ names }) => names.push(names.at(-1) + suffix) },
  ];
  return changes.filter(({ affix }) => affix);
}

function moving(namespace: SourceNode): Transformation[] {
  const update = ({ kind, names, namespaces }: ObjectState) =>
    (kind === "Namespace" ? names : namespaces).push(namespace.text);
  return namespace.text ? [{ writer: settingWriter(/\/namespace$/, () => namespace), update }] : [];
}

function labelling(field: "labels" | "annotations", pairs: SourceNode): Transformation {
  const pattern = field === "labels" ? /\/(?:labels|matchLabels|selector)\// : /\/annotations\//;
  return {
    writer: settingWriter(pattern, (key) => pairs.get(key)),
    update: (subject) => Object.assign(subject[field], isMap(pairs.value) ? pairs.value : {}),
  };
}

function scaling(entry: SourceNode): Transformation {
  const target: Target = ({ names }) => names.includes(entry.field("name").text);
  return { target, writer: settingWriter(/^\/spec\/replicas$/, () => entry.field("count")) };
}

function patching(root: SourceNode, selector?: SourceNode): Transformation[] {
  const target = selector && selectedBy(selector);
  const file = root.document.path;
  if (Array.isArray(root.value)) {
    return root.items().map((operation, index, all) => ({
      target,
      file,
      writer: operationWriter(operation),
      update: index === all.length - 1 ? (subject) => renameBy(all, subject) : undefined,
    }));
  }
  return objectsIn(root).map((patch) => ({
    target: target ?? namedBy(patch),
    file,
    writer: mergeWriter(patch),
    update: labelling("labels", patch.get("metadata").get("labels")).update,
    deletes: patch.get("$patch").text === "delete",
  }));
}

function renameBy(operations: SourceNode[], { names, namespaces }: ObjectState): void {
  for (const operation of operations) {
    const [path, { text }] = [operation.get("path").text, operation.get("value")];
    if (text && path === "/metadata/name") names.push(text);
    if (text && path === "/metadata/namespace") namespaces.push(text);
  }
}

function replacing(replacement: SourceNode): Transformation[] {
  return replacement.select("targets[]").flatMap((entry) => {
    const [selects, rejects] = [selectedBy(entry.field("select")), entry.select("reject[]").map(selectedBy)];
    const target: Target = (subject) => selects(subject) && !rejects.some((rejected) => rejected(subject));
    return entry.select("fieldPaths[]").map((fieldPath) => ({ target, writer: replacementWriter(fieldPath) }));
  });
}

export async function transformationsOf(node: Kustomization, sources: Sources): Promise<Transformation[]> {
  const documentsAt = async ({ text }: SourceNode): Promise<SourceNode[]> => {
    const path = node.realPaths.get(text) ?? resolve(node.folder, text);
    return node.parts.has(path) ? (await sources.read(path)).documents : [];
  };
  const mergePatch = async (entry: SourceNode): Promise<Transformation[]> =>
    (await (isInline(entry.text) ? sources.embeddedIn(entry) : documentsAt(entry))).flatMap((each) => patching(each));
  const patch = async (entry: SourceNode): Promise<Transformation[]> => {
    const [inline] = [...entry.select("patch"), ...entry.select("jsonOp")];
    const documents = await (inline?.text ? sources.embeddedIn(inline) : documentsAt(entry.field("path")));
    return documents.flatMap((document) => patching(document, entry.select("target")[0]));
  };
  const replacements = async (settings: SourceNode): Promise<Transformation[]> => {
    const filed = await flatMapAsync(settings.select("replacements[].path"), documentsAt);
    return [...settings.select("replacements[]"), ...filed.flatMap((each) => [each, ...each.items()])].flatMap(
      replacing,
    );
  };
  const transformer = async (config: SourceNode): Promise<Transformation[]> => {
    const kind = config.get("kind").text.replace(/Transformer$/, "");
    if (kind === "Patch" || kind === "PatchJson6902") return patch(config);
    if (kind === "PatchStrategicMerge")
      return flatMapAsync([...config.select("paths[]"), ...config.select("patches")], mergePatch);
    if (kind === "Namespace") return moving(config.field("metadata.namespace"));
    if (kind === "Replacement") return replacements(config);
    return [
      ...renaming(config.field("prefix").text, config.field("suffix").text),
      ...config.select("labels").map((pairs) => labelling("labels", pairs)),
      ...config.select("annotations").map((pairs) => labelling("annotations", pairs)),
      ...config.select("replica").map(scaling),
      ...config.select("imageTag").map((entry) => ({ writer: imageWriter(entry) })),
    ];
  };

  const { root } = node;
  if (!root) return [];
  return [
    ...(await flatMapAsync(root.select("patchesStrategicMerge[]"), mergePatch)),
    ...(await flatMapAsync(root.select("patches[]"), patch)),
    ...moving(root.field("namespace")),
    ...renaming(root.field("namePrefix").text, root.field("nameSuffix").text),
    ...[...root.select("labels[].pairs"), ...root.select("commonLabels")].map((pairs) => labelling("labels", pairs)),
    ...root.select("commonAnnotations").map((pairs) => labelling("annotations", pairs)),
    ...(await flatMapAsync(root.select("patchesJson6902[]"), patch)),
    ...root.select("replicas[]").map(scaling),
    ...root.select("images[]").map((entry) => ({ writer: imageWriter(entry) })),
    ...(await replacements(root)),
    ...(await flatMapAsync(node.configs, transformer)),
  ];
}
