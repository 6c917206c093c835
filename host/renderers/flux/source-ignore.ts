/** Tells which files Flux's source-controller leaves out of an artifact. */

import { dirname, join, relative, sep } from "node:path";
import type { SourceNode } from "../../document/node.ts";
import { orElse } from "../../util/errors.ts";
import { getOrSet } from "../../util/once.ts";
import { isWithin } from "../../util/paths.ts";
import type { ArtifactRules } from "../../workspace/artifact.ts";
import { IgnoreList } from "../../workspace/ignore-list.ts";
import { readText } from "../../workspace/text.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const IGNORE_FILE = ".sourceignore";
const ALWAYS = ".git/ .gitignore .gitmodules .gitattributes";
const WITHOUT_PATTERNS = `*.jpg *.jpeg *.gif *.png *.wmv *.flv *.tar.gz *.zip .github/ .circleci/ .travis.yml .gitlab-ci.yml
  appveyor.yml .drone.yml cloudbuild.yaml codeship-services.yml codeship-steps.yml .goreleaser.yml .sops.yaml .flux.yaml`;

interface Pattern {
  list: IgnoreList;
  takesBack: boolean;
  /** This completes "it is left out by …". */
  by: string;
}

/** Unlike Git, Flux takes a file back even where its folder is left out, so each pattern is matched by itself. */
function patternsIn(lines: string[], folder: string, by: string): Pattern[] {
  return lines
    .filter((line) => line.trim() !== "" && !line.startsWith("#"))
    .map((line) => ({ list: new IgnoreList(folder, line.replace(/^!/, "")), takesBack: line.startsWith("!"), by }));
}

/** `spec` is that of the source, if the input defines it. */
export function leftOutBy(
  workspace: Workspace,
  root: string,
  spec: SourceNode | undefined,
): ArtifactRules["leavesOut"] {
  const inFolder = new Map<string, Pattern[]>();
  const patternsAt = (folder: string): Pattern[] =>
    getOrSet(inFolder, folder, () => {
      const text = orElse(() => new TextDecoder().decode(readText(workspace, join(folder, IGNORE_FILE))), "");
      const name = relative(root, join(folder, IGNORE_FILE)).replaceAll(sep, "/");
      return [
        ...(folder === root ? [] : patternsAt(dirname(folder))),
        ...patternsIn(text.split(/\r?\n/), folder, name),
      ];
    });
  const given = patternsIn(spec?.get("ignore").text.split(/\r?\n/) ?? [], root, "the source's ignore");
  const defaults = (names: string): Pattern[] => patternsIn(names.split(/\s+/), root, "Flux's defaults");
  const [always, usual] = [defaults(ALWAYS), defaults(WITHOUT_PATTERNS)];
  // Most paths match none of them, which one list tells sooner.
  const anyDefault = new IgnoreList(root, `${ALWAYS} ${WITHOUT_PATTERNS}`.split(/\s+/));
  const sparse = (spec?.get("sparseCheckout").items() ?? []).map(({ text }) => join(root, text, "_").slice(0, -2));

  const leavesOut = (path: string, isFolder: boolean): string | undefined => {
    if (sparse.length > 0 && !sparse.some((kept) => isWithin(kept, path) || isWithin(path, kept)))
      return "is left out by the source's sparseCheckout";
    const own = [...patternsAt(dirname(path)), ...given];
    if (own.length === 0 && !anyDefault.verdict(path, isFolder)) return undefined;
    const patterns = [...always, ...(own.length > 0 ? own : usual)];
    const last = patterns.findLastIndex(({ list }) => list.verdict(path, isFolder));
    const pattern = patterns[last];
    if (!pattern || pattern.takesBack) return undefined;
    const mayKeepSome = isFolder && patterns.slice(last).some(({ takesBack }) => takesBack);
    const entries = mayKeepSome ? orElse(() => workspace.list(path), []) : [];
    const keepsSome = entries.some(
      ({ name, type }) => name !== ".git" && !leavesOut(join(path, name), type === "folder"),
    );
    return keepsSome ? undefined : `is left out by ${pattern.by}`;
  };
  const known = new Map<string, string | undefined>();
  return (path, isFolder) => getOrSet(known, `${isFolder}${path}`, () => leavesOut(path, isFolder));
}
