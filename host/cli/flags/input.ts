import { valueSetOfFlags } from "../../config/charts.ts";
import type { FinderOptions } from "../../config/finder.ts";
import type { FileTarget, RunOptions } from "../../pipeline/options.ts";
import { UserError } from "../../util/errors.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Arguments, Flag } from "./command.ts";

/** Every command that reads manifests has these. */
export const INPUT_FLAGS = {
  config: { value: "FILE", description: "The settings for every file (default: the nearest wardpack.yaml)" },
  exclude: { value: "PATTERN", repeatable: true, description: "Paths to leave out, written as in .gitignore" },
  within: { value: "DIR", description: "Take the paths given as parts of this folder, as a commit hook needs" },
  values: { value: "FILE", repeatable: true, description: "Values for the charts, as in Helm" },
  set: { value: "KEY=VALUE", repeatable: true, description: "A value for the charts, as in Helm" },
  "no-render": {
    description: "Judge only what is written: follow no Flux object, and start neither Helm nor Kustomize",
  },
  "allow-remote": {
    description: "Fetch remote charts, sources, bases and schemas into the cache, which later runs use offline",
  },
  "allow-plugins": { description: "Let Kustomize run plugins, which can do whatever you can" },
  "no-cache": { description: "Render everything anew, and keep no rendering in the cache" },
} satisfies Record<string, Flag>;

export function targetIn(given: Arguments, paths: string[] = given.positionals): FileTarget {
  return { paths: paths.length > 0 ? paths : ["."], within: given.get("within") };
}

export function inputOptionsIn(given: Arguments, workspace: Workspace): FinderOptions & Pick<RunOptions, "render"> {
  const values = valueSetOfFlags(workspace, given.all("values"), given.all("set"));
  if (values && given.has("no-render")) throw new UserError("--values and --set have no use with --no-render");
  const render = {
    renders: !given.has("no-render"),
    allowsRemote: given.has("allow-remote"),
    allowsPlugins: given.has("allow-plugins"),
    keepsRenderings: !given.has("no-cache"),
    kubernetesVersion: given.get("kubernetes-version"),
    values,
  };
  return { config: given.get("config"), exclude: given.all("exclude"), render };
}
