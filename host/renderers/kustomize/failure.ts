/** Words a failed build. Kustomize quotes whole patches, literals and objects in its errors. */

import type { SourceNode } from "../../document/node.ts";
import { HIDDEN } from "../../model/excerpt.ts";
import type { InputError } from "../../model/results.ts";
import { objectsIn } from "../../render/field-path.ts";
import type { RenderContext } from "../../render/plan.ts";
import type { Sources } from "../../render/sources.ts";
import { keysIn, redacted, redactedUrl } from "../programs/redact.ts";
import type { Kustomization } from "./graph.ts";
import { isRemote } from "./references.ts";

/** Each takes a quotation out. Where its end cannot be told, the rest of the text goes with it. */
const QUOTATIONS: [RegExp, string][] = [
  [/ with config: `\n[\s\S]*\n`/, ""],
  [/\[patch: "[\s\S]*"\]/, "an inline patch"],
  [/literal sources [\s\S]*/, "a literal is not of the form key=value"],
  [/line \[[\d ]*\] has invalid utf8[\s\S]*/, "a line is not UTF-8"],
  [/(?<=env source files: \[[^\]]*\]: )"[\s\S]*/, "a line does not start with a valid key"],
  [/: node contents:[\s\S]*/, ""],
  [/(?<=out of bounds for value )[\s\S]*/, HIDDEN],
  [/map\[string\]interface \{\}\(nil\): | &\{0x\w+ <nil>\}| map\[\]/g, ""],
  [/(?:map\[|\{"|[^\n:]*\n\s*(?:apiVersion|kind|metadata):)[\s\S]*/, " …"],
  [/(?<=!!\w+ )`[^`]*`/g, HIDDEN],
];
/** Kustomize tries a resource as a file and then as a folder, and reports both attempts. */
const NOISE =
  /accumulating resources: |accumulation err='|': must build at directory: .*file is not directory|accumulating resources from '[^']*': read [^']*: is a directory': |recursed accumulation of path /g;

const IDENTITY = ["apiVersion", "group", "version", "kind", "name", "namespace"];
/** These fields of a manifest, a patch's operation or Kustomize's settings name an object, a field or a file. */
const NAMING_FIELDS = [
  ...["", "metadata.", "target.", "patches[].target.", "patchesJson6902[].target.", "vars[].objref."],
  ...["configMapGenerator[].", "secretGenerator[].", "replicas[].", "images[].", "vars[].", "helmCharts[]."],
  ...["source.", "targets[].select.", "replacements[].source.", "replacements[].targets[].select."],
]
  .flatMap((parent) => [...IDENTITY, "fieldPath"].map((field) => parent + field))
  .concat("op", "path", "from", "namePrefix", "nameSuffix")
  .concat("targets[].fieldPaths[]", "replacements[].targets[].fieldPaths[]");
const INLINE_PATCHES = ["patches[].patch", "patchesJson6902[].patch", "patchesStrategicMerge[]", "patch"];

async function harmlessTexts(nodes: Kustomization[], documents: SourceNode[], sources: Sources): Promise<string[]> {
  const settings = nodes.flatMap(({ root, configs }) => [...(root ? [root] : []), ...configs]);
  const selected = (nodes: SourceNode[], fields: string[]): SourceNode[] =>
    nodes.flatMap((node) => fields.flatMap((field) => node.select(field)));
  const patches = await Promise.all(selected(settings, INLINE_PATCHES).map((node) => sources.embeddedIn(node)));
  const all = [...settings, ...documents, ...patches.flat()].flatMap((node) => [...objectsIn(node), ...node.items()]);
  const literals = selected(settings, ["secretGenerator[].literals[]", "configMapGenerator[].literals[]"]);
  const entries = selected(settings, ["resources[]", "bases[]", "components[]", "helmCharts[].repo"]);
  return [
    ...nodes.flatMap(({ folder, realPaths }) => [folder, ...[...realPaths].flat()]),
    ...entries.flatMap(({ text }) => (isRemote(text) ? redactedUrl(text) : [])),
    ...literals.flatMap(({ text }) => /^[\w.-]+(?==[^=])/.exec(text) ?? []),
    ...settings.flatMap(({ value }) => Object.keys(value ?? {})),
    ...all.flatMap(({ value }) => keysIn(value)),
    ...selected(all, NAMING_FIELDS).map(({ text }) => text),
  ];
}

export async function failureOf(root: Kustomization, complaint: string, context: RenderContext): Promise<InputError[]> {
  const { scope, sources } = context;
  const nodes = root.closure();
  const paths = nodes.flatMap(({ files, parts }) => [
    ...files,
    ...[...parts].flatMap(([file, role]) => (role === "data" ? [] : [file])),
  ]);
  const files = await Promise.all(paths.map((path) => sources.read(path)));
  const syntaxErrors = files.flatMap(({ error }) => (error ? [error] : []));
  if (syntaxErrors.length > 0) return syntaxErrors;

  const documents = files.flatMap((file) => file.documents);
  const harmless = await harmlessTexts(nodes, documents, sources);
  const text = complaint.replace(/^# Warning:.*\n/gm, "").replace(/^error: /i, "");
  const unquoted = QUOTATIONS.reduce((rest, [quotation, standIn]) => rest.replace(quotation, standIn), text);
  const cause = unquoted.replace(NOISE, "");
  const remedy = `run "kustomize build ${scope.nameOf(root.folder)}" to see all it says`;
  return [{ file: scope.nameOf(root.file), message: `kustomize failed: ${redacted(cause, harmless)}; ${remedy}` }];
}
