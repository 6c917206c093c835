/** Words a failed build. Kustomize quotes whole patches, literals and objects in its errors. */

import type { SourceNode } from "../../document/node.ts";
import { HIDDEN } from "../../model/excerpt.ts";
import { objectsIn } from "../../render/field-path.ts";
import type { RenderContext } from "../../render/plan.ts";
import type { Sources } from "../../render/sources.ts";
import { keysIn, redacted, redactedUrl } from "../programs/redact.ts";
import type { Kustomization, Obstacle } from "./kustomization.ts";
import { fault, unreadable } from "./obstacles.ts";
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
/** These complaints are about the installed programs, and say nothing of the kustomization. */
const TOO_OLD: [sign: RegExp, cause: string, remedy: string][] = [
  [
    /unknown shorthand flag: 'c' in -c/,
    "this Kustomize cannot run Helm 4",
    "install kustomize 5.8.1 or later, or Helm 3",
  ],
  [/unknown flag: --helm-/, "this Kustomize cannot tell Helm the cluster's version", "install kustomize 5.3 or later"],
];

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
    ...nodes.flatMap(({ folder, realPaths }) => [
      folder,
      ...[...realPaths].filter(([written]) => !isRemote(written)).flat(),
    ]),
    ...entries.flatMap(({ text }) => (isRemote(text) ? redactedUrl(text) : [])),
    ...literals.flatMap(({ text }) => /^[\w.-]+(?==[^=])/.exec(text) ?? []),
    ...settings.flatMap(({ value }) => Object.keys(value ?? {})),
    ...all.flatMap(({ value }) => keysIn(value)),
    ...selected(all, NAMING_FIELDS).map(({ text }) => text),
  ];
}

/** `given` are the objects of the build that lie in no file. */
export async function failureOf(
  root: Kustomization,
  complaint: string,
  at: Obstacle["at"],
  context: RenderContext,
  given: SourceNode[],
): Promise<Obstacle[]> {
  const outdated = TOO_OLD.find(([sign]) => sign.test(complaint));
  if (outdated) return [{ kind: "absent", at, cause: outdated[1], remedy: outdated[2] }];
  const { scope, sources } = context;
  const nodes = root.closure();
  const paths = nodes.flatMap(({ files, parts }) => [
    ...(given.length > 0 ? [] : files),
    ...[...parts].flatMap(([file, role]) => (role === "data" ? [] : [file])),
  ]);
  const files = await Promise.all(paths.map((path) => sources.read(path)));
  const syntaxErrors = files.flatMap(({ error }) => (error ? [unreadable(error)] : []));
  if (syntaxErrors.length > 0) return syntaxErrors;

  const documents = [...given, ...files.flatMap((file) => file.documents)];
  const harmless = await harmlessTexts(nodes, documents, sources);
  const text = complaint.replace(/^# Warning:.*\n/gm, "").replace(/^error: /i, "");
  const unquoted = QUOTATIONS.reduce((rest, [quotation, standIn]) => rest.replace(quotation, standIn), text);
  const cause = unquoted.replace(NOISE, "");
  const remedy = root.isEdited
    ? "mend the kustomization or the patches"
    : `run "kustomize build ${scope.nameOf(root.folder)}" to see all it says`;
  return [{ ...fault(at, redacted(cause, harmless), remedy), cause: "kustomize failed" }];
}
