/** Reads what a kustomization does to the objects that it has gathered, in the order in which Kustomize does it. */

import { resolve } from "node:path";
import type { SourceNode } from "../../document/node.ts";
import { objectsIn } from "../../render/field-path.ts";
import type { Sources } from "../../render/sources.ts";
import { isMap } from "../../util/values.ts";
import type { Kustomization } from "./graph.ts";
import { isInline } from "./references.ts";
import { namedBy, type Subject, selectedBy, type Target } from "./targets.ts";
import { imageWriter, mergeWriter, operationWriter, replacementWriter, settingWriter, type Writer } from "./writers.ts";

export interface Change {
  /** Without one, it applies to every object. */
  target?: Target;
  writer?: Writer;
  /** What it does to the names and labels by which later changes find the object. */
  update?(subject: Subject): void;
  deletes?: boolean;
  /** Where it is written, if it is a patch. */
  file?: string;
  /** The text that it adds to names. */
  affix?: string;
}

const NEVER_RENAMED = ["Namespace", "CustomResourceDefinition", "APIService"];

function renaming(prefix: string, suffix: string): Change[] {
  return [prefix, suffix].flatMap((affix, index) => {
    const update = ({ names }: Subject): void => {
      names.push(index === 0 ? affix + names.at(-1) : names.at(-1) + affix);
    };
    return affix ? [{ target: ({ kind }: Subject) => !NEVER_RENAMED.includes(kind), update, affix }] : [];
  });
}

function moving(namespace: SourceNode): Change[] {
  const update = ({ kind, names, namespaces }: Subject): void => {
    (kind === "Namespace" ? names : namespaces).push(namespace.text);
  };
  return namespace.text ? [{ writer: settingWriter(/\/namespace$/, () => namespace), update }] : [];
}

function labelling(field: "labels" | "annotations", pairs: SourceNode): Change {
  const pattern = field === "labels" ? /\/(?:labels|matchLabels|selector)\// : /\/annotations\//;
  return {
    writer: settingWriter(pattern, (key) => pairs.get(key)),
    update: (subject) => Object.assign(subject[field], isMap(pairs.value) ? pairs.value : {}),
  };
}

function scaling(entry: SourceNode): Change {
  const target: Target = ({ names }) => names.includes(entry.field("name").text);
  return { target, writer: settingWriter(/^\/spec\/replicas$/, () => entry.field("count")) };
}

function patching(root: SourceNode, selector?: SourceNode): Change[] {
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

function renameBy(operations: SourceNode[], { names, namespaces }: Subject): void {
  for (const operation of operations) {
    const [path, { text }] = [operation.get("path").text, operation.get("value")];
    if (text && path === "/metadata/name") names.push(text);
    if (text && path === "/metadata/namespace") namespaces.push(text);
  }
}

function replacing(replacement: SourceNode): Change[] {
  return replacement.select("targets[]").flatMap((entry) => {
    const [selects, rejects] = [selectedBy(entry.field("select")), entry.select("reject[]").map(selectedBy)];
    const target: Target = (subject) => selects(subject) && !rejects.some((rejected) => rejected(subject));
    return entry.select("fieldPaths[]").map((fieldPath) => ({ target, writer: replacementWriter(fieldPath) }));
  });
}

class ChangeReader {
  constructor(
    private readonly node: Kustomization,
    private readonly sources: Sources,
  ) {}

  async read(root: SourceNode): Promise<Change[]> {
    return [
      ...(await this.#mergePatches(root.select("patchesStrategicMerge[]"))),
      ...(await this.#patches(root.select("patches[]"))),
      ...moving(root.field("namespace")),
      ...renaming(root.field("namePrefix").text, root.field("nameSuffix").text),
      ...[...root.select("labels[].pairs"), ...root.select("commonLabels")].map((pairs) => labelling("labels", pairs)),
      ...root.select("commonAnnotations").map((pairs) => labelling("annotations", pairs)),
      ...(await this.#patches(root.select("patchesJson6902[]"))),
      ...root.select("replicas[]").map(scaling),
      ...root.select("images[]").map((entry) => ({ writer: imageWriter(entry) })),
      ...(await this.#replacements(root)),
      ...(await Promise.all(this.node.configs.map((config) => this.#transformer(config)))).flat(),
    ];
  }

  async #transformer(config: SourceNode): Promise<Change[]> {
    const kind = config.get("kind").text.replace(/Transformer$/, "");
    if (kind === "Patch" || kind === "PatchJson6902") return this.#patches([config]);
    if (kind === "PatchStrategicMerge")
      return this.#mergePatches([...config.select("paths[]"), ...config.select("patches")]);
    if (kind === "Namespace") return moving(config.field("metadata.namespace"));
    if (kind === "Replacement") return this.#replacements(config);
    return [
      ...renaming(config.field("prefix").text, config.field("suffix").text),
      ...config.select("labels").map((pairs) => labelling("labels", pairs)),
      ...config.select("annotations").map((pairs) => labelling("annotations", pairs)),
      ...config.select("replica").map(scaling),
      ...config.select("imageTag").map((entry) => ({ writer: imageWriter(entry) })),
    ];
  }

  async #documentsAt({ text }: SourceNode): Promise<SourceNode[]> {
    const path = this.node.realPaths.get(text) ?? resolve(this.node.folder, text);
    return this.node.parts.has(path) ? (await this.sources.read(path)).documents : [];
  }

  async #mergePatches(entries: SourceNode[]): Promise<Change[]> {
    const documents = entries.map((entry) =>
      isInline(entry.text) ? this.sources.embeddedIn(entry) : this.#documentsAt(entry),
    );
    return (await Promise.all(documents)).flat().flatMap((document) => patching(document));
  }

  async #patches(entries: SourceNode[]): Promise<Change[]> {
    const changes: Change[] = [];
    for (const entry of entries) {
      const [inline] = [...entry.select("patch"), ...entry.select("jsonOp")];
      const documents = await (inline?.text ? this.sources.embeddedIn(inline) : this.#documentsAt(entry.field("path")));
      changes.push(...documents.flatMap((document) => patching(document, entry.select("target")[0])));
    }
    return changes;
  }

  async #replacements(settings: SourceNode): Promise<Change[]> {
    const filed = await Promise.all(settings.select("replacements[].path").map((path) => this.#documentsAt(path)));
    const replacements = filed.flat().flatMap((document) => [document, ...document.items()]);
    return [...settings.select("replacements[]"), ...replacements].flatMap(replacing);
  }
}

export async function changesOf(node: Kustomization, sources: Sources): Promise<Change[]> {
  return node.root ? new ChangeReader(node, sources).read(node.root) : [];
}
