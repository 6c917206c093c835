/** Runs the real jsonnet on one file of a directory. */

import { dirname, resolve } from "node:path";
import { SourceNode } from "../../document/node.ts";
import { SourceText } from "../../model/source-text.ts";
import { derived, highlightOf } from "../../render/derived.ts";
import { objectsIn } from "../../render/field-path.ts";
import { bareObject, nameOf, type RenderedObject } from "../../render/objects.ts";
import { runProgram } from "../../system/run-program.ts";
import { isWithin } from "../../util/paths.ts";
import { isMap } from "../../util/values.ts";
import { readText } from "../../workspace/text.ts";
import { typeOf } from "../../workspace/workspace.ts";
import { ACCEPT_IT, type Blocked, faultAt } from "../gitops/controller.ts";
import { runOnWorkspace } from "../programs/workspace-copy.ts";
import type { Part } from "./part.ts";

/** Jsonnet takes only a literal string after these words, so every import can be found without running it. */
const IMPORT = /\bimport(str|bin)?(?:\s|\/\*[\s\S]*?\*\/|(?:\/\/|#)[^\n]*\n)*(@?)(["'])((?:(?!\3).)*)\3(\3?)/g;
const FAILED = "jsonnet failed";

interface Evaluated {
  objects: RenderedObject[];
  reads: string[];
  blocked?: Blocked;
}

/** Gives the files that an evaluation can read, or undefined if one lies outside the repository, which Argo CD refuses. */
function importsOf(start: string, libraries: string[], { source: { files } }: Part): string[] | undefined {
  const [all, code] = [new Set([start]), new Set([start])];
  for (const file of code) {
    for (const [, isData, , , written = "", more] of readText(files, file).toString().matchAll(IMPORT)) {
      const candidates = [dirname(file), ...libraries.toReversed()].map((folder) => resolve(folder, written));
      const path = candidates.find((each) => typeOf(files, each) === "file" || files.whyAbsent(each));
      if (written.includes("\\") || more || (path && files.whyAbsent(path))) return undefined;
      if (path) all.add(path);
      if (path && !isData) code.add(path);
    }
  }
  return [...all];
}

export async function renderJsonnet(file: string, part: Part): Promise<Evaluated> {
  const { spec, source, expand, site } = part;
  const { context } = site;
  const settings = spec.field("directory.jsonnet");
  const name = context.scope.nameOf(file);
  const text = new SourceText(name, readText(context.workspace, file));
  const isForeign = source.foreign.some((root) => isWithin(root, file));
  const whole = new SourceNode({ path: file, text, value: undefined, at: { start: 0, end: 0 } });
  const inFile = (line?: number): SourceNode =>
    derived({}, isForeign ? spec : whole, () =>
      isForeign ? highlightOf(spec.get("path")) : { ...highlightOf(whole), place: { file: name, line } },
    );
  const libraries = [part.folder, ...settings.select("libs[]").map((each) => source.files.pathOf(each.text))];
  const reads = importsOf(file, libraries, part);
  const fail = (blocked: Blocked): Evaluated => ({ objects: [], reads: reads ?? [file], blocked });
  if (!reads) return fail(faultAt(inFile(), FAILED, "it imports a file outside its repository", "correct the import"));

  const variables = ["extVars", "tlas"].flatMap((field) =>
    settings.select(`${field}[]`).map((entry) => {
      const flag = `--${field === "tlas" ? "tla" : "ext"}-${entry.get("code").value === true ? "code" : "str"}`;
      return { flag, name: entry.get("name").text, value: expand(entry.get("value").text), at: entry };
    }),
  );
  const odd = variables.find(
    ({ flag, name, value }) => !/^\w[\w.-]*$/.test(name) || (flag.endsWith("code") && /\bimport/.test(value)),
  );
  if (odd)
    return fail({ at: odd.at, cause: "one of its Jsonnet variables cannot be passed safely", remedy: ACCEPT_IT });
  const args = variables.flatMap(({ flag, name, value }) => [flag, `${name}=${value}`]);
  const result = await runOnWorkspace(context, ["jsonnet", file, args, libraries], { paths: reads }, (pathOf) =>
    runProgram("jsonnet", [...libraries.flatMap((folder) => ["--jpath", pathOf(folder)]), ...args, pathOf(file)], {
      JSONNET_PATH: "",
    }),
  );
  if (result.status === "missing")
    return fail({
      at: spec.get("path"),
      cause: "it has Jsonnet, and jsonnet is not on PATH",
      detail: name,
      remedy: `install it, or ${ACCEPT_IT}`,
    });
  if (result.status === "failed") {
    // Its own message may quote a value.
    const line = Number(/^:\(?(\d+)/.exec(result.complaint.split(file)[1] ?? "")?.[1]) || undefined;
    return fail(faultAt(inFile(line), FAILED, undefined, `run "jsonnet ${name}" to see why`));
  }
  const value: unknown = JSON.parse(result.output.toString());
  const near = inFile();
  const objects = [value]
    .flat()
    .filter(isMap)
    .flatMap((each) => objectsIn(derived(each, near, () => highlightOf(near))));
  if (objects.some((object) => nameOf(object.value).kind === ""))
    return fail(faultAt(near, FAILED, "it gives something else than an object or a list of them", "mend it"));
  const objectOf = (node: SourceNode): RenderedObject => ({
    ...bareObject(node, JSON.stringify([file, nameOf(node.value)])),
    isTemplated: true,
  });
  return { objects: objects.map(objectOf), reads };
}
