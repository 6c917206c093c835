/** This fails if an import leads to a later layer, or if two folders at any depth reach each other. Type imports count. */
import { existsSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { globSync } from "tinyglobby";

/**
 * A folder may import only from those before it. "." stands for the files that lie directly in the root. The host's
 * folders down to pipeline may not use Node's file system, `process` or `console` either, which the linter enforces.
 *
 * In host/:
 *   util, model                          Helpers and shared types
 *   workspace, document, config          Files, positions and wardpack.yaml
 *   render, ignores, baseline, pipeline  The pipeline and its stages
 *   cel, promql                          CEL for CRDs and admission policies, and PromQL
 *   system, net, remote                  The disk, Git, HTTP and the cache
 *   runtime                              Loading and calling modules
 *   editor, report                       Text edits from JSON Patches; report formats
 *   schemas, renderers                   Finding schemas; Helm, Kustomize, Flux and Argo CD
 *   fix, cluster                         --fix; audit, status and --cluster
 *   foreign, modules                     Supervising and choosing modules
 *   pack                                 new, build, test and verify
 *   deploy, init                         scaffold, push, order and render; init
 *   lsp, library, cli                    The language server, the exports and the command
 *
 * In assembly/:
 *   memory, text                         The allocator and string loops
 *   document, readers                    The document model and parsers
 *   wapc                                 Calls to the host
 *   known-kinds, kubernetes              Views of objects, and what may be secret
 *   findings, settings                   Findings, masking, settings and exemptions
 *   others, updates                      Lookups of other objects; comparison with the old object
 *   engine, ignores                      Running rules on one object
 *   operators, schema, crd               Operators' kinds, built-in schemas and CRD validation
 *   files, kubewarden, component         The entry points for files and admission
 *   .                                    What rules import, and the part of it that users may rely on
 *   rule-helpers, rules                  Shared helpers, and one file for each rule
 */
const LAYERS: Record<string, string> = {
  host: `. util model workspace document config render ignores baseline pipeline
    cel promql system net remote runtime editor report schemas renderers fix cluster foreign modules pack
    deploy init lsp library cli`,
  assembly: `memory text document readers wapc known-kinds kubernetes findings settings others updates engine ignores
    operators schema crd files kubewarden component . rule-helpers rules`,
};

const RELATIVE_IMPORT = /(?:from |import |import\()"(\.[^"]*)"/g;

/** This gives the folder that holds both files, and the child of it that leads to each. */
function branchesOf(from: string, to: string): [parent: string, from: string, to: string] {
  const [own = [], other = []] = [from, to].map((file) => posix.dirname(file).split("/"));
  let depth = 0;
  while (depth < own.length && own[depth] === other[depth]) depth++;
  return [own.slice(0, depth).join("/"), own[depth] ?? ".", other[depth] ?? "."];
}

/** `imports` has the importing and the imported file of each import. */
export function violationsOf(imports: [from: string, to: string][], layers: Record<string, string>): string[] {
  const edges = imports.flatMap(([file, target]) => {
    const [parent, from, to] = branchesOf(file, target);
    return parent !== "" && from !== to ? [{ parent, from, to, text: `${file} imports ${target}` }] : [];
  });
  const reaches = (parent: string, start: string, goal: string): boolean => {
    const seen = new Set([start]);
    for (const folder of seen)
      for (const edge of edges) if (edge.parent === parent && edge.from === folder) seen.add(edge.to);
    return seen.has(goal);
  };
  return edges.flatMap(({ parent, from, to, text }) => {
    const order = layers[parent]?.split(/\s+/);
    if (!order) return reaches(parent, to, from) ? `${text}, which closes a circle of folders in ${parent}/` : [];
    const unlisted = [from, to].find((folder) => !order.includes(folder));
    if (unlisted) return `${text}, and ${parent}/${unlisted} has no place in scripts/layers.ts`;
    return order.indexOf(to) > order.indexOf(from) ? `${text}, which is in a later layer` : [];
  });
}

function importsOf(file: string): [string, string][] {
  const specifiers = [...readFileSync(file, "utf8").matchAll(RELATIVE_IMPORT)];
  const targets = specifiers.map(([, target = ""]) =>
    posix.join(posix.dirname(file), target).replace(/(?:\.ts)?$/, ".ts"),
  );
  // The compiler's sources spell out imports for the code that they generate.
  return targets.filter((target) => existsSync(target)).map((target) => [file, target]);
}

if (process.argv[1]?.endsWith("layers.ts")) {
  const files = globSync(Object.keys(LAYERS).map((root) => `${root}/**/*.ts`));
  const violations = violationsOf(files.flatMap(importsOf), LAYERS);
  for (const violation of violations) console.error(violation);
  process.exitCode = violations.length > 0 ? 1 : 0;
}
