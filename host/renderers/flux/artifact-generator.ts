/** Puts together the artifact that an ArtifactGenerator makes from other sources. */

import { basename, join, relative, resolve, sep } from "node:path";
import picomatch from "picomatch";
import type { SourceNode } from "../../document/node.ts";
import { Artifact } from "../../workspace/artifact.ts";
import { typeOf } from "../../workspace/workspace.ts";
import { ACCEPT_IT, type Blocked, faultAt, isBlocked, type Site } from "../gitops/controller.ts";
import type { Source } from "../gitops/source.ts";
import type { Reference } from "./sources.ts";

const GENERATOR = "source.extensions.fluxcd.io/ArtifactGenerator";
const GLOB_SIGNS = /[*?[\]]/;

function relativeTo(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

/** As in Go, even `**` stays within one name. A folder that matches is copied whole. */
function matchesOf(files: Artifact, pattern: string): string[] {
  let paths = [files.root];
  for (const step of pattern.split("/").filter((name) => name !== "" && name !== ".")) {
    const matches = picomatch(step.replace(/\*+/g, "*"), { dot: true, nobrace: true, noextglob: true });
    paths = paths.flatMap((folder) =>
      files.list(folder).flatMap(({ name }) => (matches(name) ? [join(folder, name)] : [])),
    );
  }
  return paths;
}

/** Adds the files of one copy operation, and says whether it matched any. */
function copy(
  operation: SourceNode,
  files: Artifact,
  pattern: string,
  target: Artifact,
  added: Map<string, string[]>,
): boolean {
  const written = operation.get("to").text.replace(/^@artifact\//, "/");
  const to = target.pathOf(written);
  const excludes = operation.select("exclude[]").map(({ text }) => picomatch([text, `${text}/**`], { dot: true }));
  const excludesName = operation
    .select("exclude[]")
    .flatMap(({ text }) => (text.includes("/") ? [] : picomatch(text, { dot: true })));
  const isExcluded = (path: string): boolean =>
    excludes.some((matches) => matches(path)) ||
    path.split("/").some((name) => excludesName.some((matches) => matches(name)));
  const destinationOf = (match: string): string => {
    if (GLOB_SIGNS.test(pattern)) {
      const isContents = pattern.endsWith("/**") && !GLOB_SIGNS.test(pattern.slice(0, -3));
      return join(to, isContents ? basename(match) : relative(files.root, match));
    }
    const isIntoFolder = written.endsWith("/") || [...added.keys()].some((file) => file.startsWith(to + sep));
    if (match === files.root) return to;
    return isIntoFolder || typeOf(files, match) === "folder" ? join(to, basename(match)) : to;
  };
  const matches = matchesOf(files, pattern);
  for (const match of matches.filter((each) => each === files.root || !isExcluded(relativeTo(files.root, each)))) {
    for (const file of files.filesIn(match)) {
      if (file !== match && isExcluded(relativeTo(match, file))) continue;
      const path = join(destinationOf(match), relative(match, file));
      const merges = file === match && operation.get("strategy").text === "Merge";
      added.set(path, [...((merges && added.get(path)) || []), ...files.layersOf(file)]);
    }
  }
  return matches.length > 0;
}

/** Gives undefined if no generator makes an artifact of that name. */
export async function generatedArtifact(
  { at, holder }: Reference,
  site: Site,
  sourceOf: (reference: Reference) => Promise<Source | Blocked>,
): Promise<Source | Blocked | undefined> {
  const [name, namespace] = [at.get("name").text, at.get("namespace").text || holder.name.namespace];
  const generators = site
    .all(GENERATOR)
    .filter((each) => [namespace, ""].includes(each.name.namespace) || namespace === "");
  const isNamed = (artifact: SourceNode): boolean => artifact.get("name").text === name;
  const generator = generators.find(({ node }) => node.select("spec.artifacts[]").some(isNamed));
  const unsupported = (node: SourceNode, feature: string): Blocked => {
    return {
      at: node,
      cause: `its ArtifactGenerator uses ${feature}, which only Flux can follow`,
      remedy: ACCEPT_IT,
      outside: "live",
    };
  };
  if (!generator)
    return generators.some(({ node }) => node.field("spec.pathPattern").text)
      ? unsupported(at.get("name"), "pathPattern")
      : undefined;

  const { workspace } = site.context;
  const root = resolve("/artifacts", encodeURIComponent(`${namespace}.${name}`));
  const added = new Map<string, string[]>();
  const used: Source[] = [];
  for (const operation of generator.node.select("spec.artifacts[]").find(isNamed)?.select("copy[]") ?? []) {
    const from = operation.get("from");
    const [, alias, pattern = ""] = /^@([^/]+)\/(.*)$/s.exec(from.text) ?? [];
    const reference = generator.node.select("spec.sources[]").find((each) => each.get("alias").text === alias);
    const broken = (detail: string): Blocked => faultAt(from, "its ArtifactGenerator is broken", detail, "correct it");
    if (!reference) return broken(`"${from.text}" starts with no alias of its sources`);
    if (operation.get("strategy").text === "Extract") return unsupported(operation.get("strategy"), "Extract");
    const source = await sourceOf({ at: reference, holder: generator, path: pattern.replace(/[^/]*[*?[].*/s, "") });
    if (isBlocked(source)) return source;
    used.push(source);
    if (!copy(operation, source.files, pattern, new Artifact(workspace, root), added))
      return broken(`"${from.text}" matches no file`);
  }
  return {
    files: new Artifact(workspace, root, { added }),
    foreign: used.flatMap(({ foreign }) => foreign),
    revision: used.find(({ foreign }) => foreign.length === 0)?.revision,
    isAsked: generator.isAsked || used.some(({ isAsked }) => isAsked),
  };
}
