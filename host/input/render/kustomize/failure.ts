/** Words a failed build. Kustomize quotes whole patches, literals and objects in its errors. */
import type { InputError } from "../../../check/results.ts";
import type { Context } from "../plan.ts";
import { HIDDEN, redacted, scalarsIn } from "../redact.ts";
import type { Spot } from "../spot.ts";
import type { Kustomization } from "./graph.ts";

/** Each takes a quotation out. Where its end cannot be told, the rest of the text goes with it. */
const QUOTATIONS: [RegExp, string][] = [
  [/ with config: `\n[\s\S]*\n`/, ""],
  [/\[patch: "[\s\S]*"\]/, "an inline patch"],
  [/literal sources [\s\S]*/, "a literal is not of the form key=value"],
  [/line \[[\d ]*\] has invalid utf8[\s\S]*/, "a line is not UTF-8"],
  [/(?<=env source files: \[[^\]]*\]: )"[\s\S]*/, "a line does not start with a valid key"],
  [/(?:map\[|\{"|[^\n:]*\n\s*(?:apiVersion|kind|metadata):)[\s\S]*/, " …"],
  [/(?<=!!\w+ )`[^`]*`/g, HIDDEN],
];
/** Kustomize tries a resource as a file and then as a folder, and reports both attempts. */
const NOISE =
  /accumulating resources: |accumulation err='|': must build at directory: .*file is not directory|accumulating resources from '[^']*': read [^']*: is a directory': |recursed accumulation of path /g;

async function secretsOf(nodes: Kustomization[], documents: Spot[], { sources }: Context): Promise<string[]> {
  const settings = nodes.flatMap(({ root, configs }) => [...(root ? [root] : []), ...configs]);
  const inline = settings.flatMap((spot) =>
    ["patches[].patch", "patchesJson6902[].patch", "patchesStrategicMerge[]", "patch"].flatMap((field) =>
      spot.select(field),
    ),
  );
  const patches = (await Promise.all(inline.map((spot) => sources.embeddedIn(spot)))).flat();
  const literals = settings.flatMap((spot) => [
    ...spot.select("secretGenerator[].literals[]"),
    ...spot.select("literals[]"),
  ]);
  return [
    ...literals.map(({ text }) => text.slice(text.indexOf("=") + 1)),
    ...[...documents, ...patches].flatMap((spot) =>
      Array.isArray(spot.value)
        ? spot.items().flatMap((operation) => scalarsIn(operation.get("value").value))
        : (sources.secretsIn(spot.value) ?? []),
    ),
  ];
}

export async function failureOf(root: Kustomization, complaint: string, context: Context): Promise<InputError[]> {
  const { scope, sources } = context;
  const nodes = root.closure();
  const paths = nodes.flatMap(({ files, parts }) => [
    ...files,
    ...[...parts].flatMap(([file, role]) => (role === "data" ? [] : [file])),
  ]);
  const files = await Promise.all(paths.map((path) => sources.read(path)));
  const syntaxErrors = files.flatMap(({ error }) => (error ? [error] : []));
  if (syntaxErrors.length > 0) return syntaxErrors;

  const secrets = await secretsOf(
    nodes,
    files.flatMap(({ documents }) => documents),
    context,
  );
  const text = complaint.replace(/^# Warning:.*\n/gm, "").replace(/^error: /i, "");
  const cause = QUOTATIONS.reduce((rest, [quotation, stand]) => rest.replace(quotation, stand), text).replace(
    NOISE,
    "",
  );
  const remedy = `run "kustomize build ${scope.nameOf(root.folder)}" to see all it says`;
  return [{ file: scope.nameOf(root.file), message: `kustomize failed: ${redacted(cause, secrets)}; ${remedy}` }];
}
