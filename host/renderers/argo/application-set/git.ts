/** This is the git generator, of directories and of files. */

import { basename, join, posix } from "node:path";
import { CHART_FILE } from "../../../config/charts.ts";
import type { SourceNode } from "../../../document/node.ts";
import { derived, fieldsOf, highlightOf } from "../../../render/derived.ts";
import { KUSTOMIZATION_NAMES } from "../../../render/markers.ts";
import { nameOf } from "../../../render/objects.ts";
import { isMap } from "../../../util/values.ts";
import { faultAt, isBlocked } from "../../gitops/controller.ts";
import { hasPath, type Source } from "../../gitops/source.ts";
import { blockedByUnknown } from "../../gitops/unknowns.ts";
import { repositoryOf } from "../repository.ts";
import { fixedPartOf, GitPaths } from "./git-paths.ts";
import {
  computed,
  type Fields,
  flattened,
  type Generated,
  normalized,
  type ParameterSet,
  Stop,
  together,
  wrongGenerator,
} from "./parameters.ts";
import type { Run } from "./run.ts";

function pathFieldsOf(git: SourceNode, folder: string, filename: string | undefined, { filler }: Run): Fields {
  const written = { basename: posix.basename(folder), ...(filename && { filename }) };
  const names = Object.entries(written).flatMap(([key, name]) => [
    [key, name],
    [`${key}Normalized`, normalized(name)],
  ]);
  const [prefix, segments] = [git.get("pathParamPrefix").text, folder.split("/")];
  if (filler.isGo) {
    const path = { path: folder, segments, ...Object.fromEntries(names) };
    return computed(prefix ? { [prefix]: { path } } : { path }, git);
  }
  const path = prefix ? `${prefix}.path` : "path";
  const entries = [
    [path, folder],
    ...names.map(([key, name]) => [`${path}.${key}`, name]),
    ...segments.map((segment, index) => [`${path}[${index}]`, segment]),
  ];
  return computed(Object.fromEntries(entries), git);
}

/** A folder is taken for new if the user asked about all the manifests in it. */
function folderSet(git: SourceNode, folder: string, source: Source, run: Run): ParameterSet {
  const { files } = source;
  const { scope } = run.site.context;
  const mayBeNew = !run.applicationSet.isAsked && scope.hasAskedIn(join(files.root, folder));
  const paths = mayBeNew ? new GitPaths(source).filesIn(folder).map((path) => join(files.root, path)) : [];
  const found = paths.filter((path) => scope.found.has(path));
  const askedFile = found.every((path) => scope.isAsked(path)) ? found[0] : undefined;
  return { fields: pathFieldsOf(git, folder, undefined, run), label: folder, askedFile };
}

async function fileSets(git: SourceNode, file: string, { files, foreign }: Source, run: Run): Promise<ParameterSet[]> {
  const { sources, scope } = run.site.context;
  const path = files.realPath(join(files.root, file));
  const { documents, error } = await sources.read(path);
  const [own] = documents;
  const askedFile = scope.isAsked(path) ? path : undefined;
  run.isAsked ||= askedFile !== undefined;
  // A generator may also find its folders by a file that is rendered or judged in its own right.
  if (![CHART_FILE, ...KUSTOMIZATION_NAMES].includes(basename(path)) && !nameOf(own?.value).apiVersion)
    run.reads.add(path);
  // The user cannot change the values in another's repository.
  const document = own && foreign.length > 0 ? derived(own.value, git, () => undefined) : own;
  const items = Array.isArray(document?.value) ? document.items() : [document];
  const isBroken = error !== undefined && !own;
  if (isBroken || items.some((item) => item && item.value !== null && !isMap(item.value))) {
    const place = { file: scope.nameOf(path), line: error?.line ?? 1, column: error?.column ?? 1 };
    const at = foreign.length > 0 ? git : derived({}, git, () => ({ ...highlightOf(git), place }));
    const detail = `${file}: ${isBroken ? error.message : "it holds neither a map nor a list of maps"}`;
    throw new Stop(faultAt(at, "a generator's file cannot be read", detail, "mend the file, or exclude it there"));
  }
  const pathFields = pathFieldsOf(git, posix.dirname(file), posix.basename(file), run);
  return items.map((item, index) => {
    const fields = item ? fieldsOf(item) : {};
    const label = item === document ? file : `item ${index + 1} of ${file}`;
    return { fields: { ...(run.filler.isGo ? fields : flattened(fields)), ...pathFields }, label, askedFile };
  });
}

export async function generateFromGit(git: SourceNode, run: Run): Promise<Generated> {
  const { applicationSet, site, filler } = run;
  const isOfFolders = git.get("directories").items().length > 0;
  const list = git.get(isOfFolders ? "directories" : "files");
  if (list.items().length === 0) throw wrongGenerator(git, "a git generator needs directories or files");
  const patterns = (areExcluded: boolean): string[] =>
    list
      .items()
      .flatMap((entry) => ((entry.get("exclude").value === true) === areExcluded ? entry.get("path").text : []));
  const [url, revision, fixed] = [git.get("repoURL"), git.get("revision"), patterns(false).map(fixedPartOf)];
  const path = fixed.find((each) => hasPath(each, site)) ?? fixed[0] ?? "";
  const source =
    blockedByUnknown(applicationSet, url, revision, list) ?? (await repositoryOf({ url, revision, path }, site));
  if (isBlocked(source)) throw new Stop(source);
  if (source.foreign.length === 0) run.revision ??= source.revision;

  const settings = site.find("ConfigMap", applicationSet.name.namespace, "argocd-cmd-params-cm")?.node.get("data");
  const isOn = (key: string): boolean => settings?.get(key).text.toLowerCase() === "true";
  const paths = new GitPaths(source);
  const matching = (pattern: string): string[] =>
    isOfFolders
      ? paths.folders(pattern, isOn("reposerver.include.hidden.directories"))
      : paths.filesLike(pattern, isOn("applicationsetcontroller.enable.new.git.file.globbing"));
  const excluded = new Set(patterns(true).flatMap(matching));
  const found = [...new Set(patterns(false).flatMap(matching))].filter((each) => !excluded.has(each)).sort();
  if (found.length === 0)
    run.caveat ??= { at: list, reason: `the generator matches no ${isOfFolders ? "folder" : "file"}` };
  return together(
    found.map(async (each) => {
      const sets = isOfFolders ? [folderSet(git, each, source, run)] : await fileSets(git, each, source, run);
      return { sets: await Promise.all(sets.map((set) => filler.withValues(set, git.get("values")))), blocked: [] };
    }),
  );
}
