import type { Flag } from "./command.ts";

/** Of every command that reads manifests. host/input/gather-input.ts acts on them. */
export const INPUT_FLAGS: Record<string, Flag> = {
  config: { value: "FILE", description: "The settings (default: the nearest wardpack.yaml)" },
  exclude: { value: "PATTERN", repeatable: true, description: "Paths to leave out, written as in .gitignore" },
  within: { value: "DIR", description: "Take the paths given as parts of this folder, as a commit hook needs" },
  values: { value: "FILE", repeatable: true, description: "Values for the charts, as in Helm" },
  set: { value: "KEY=VALUE", repeatable: true, description: "A value for the charts, as in Helm" },
  "no-render": { description: "Read files as they are, starting neither Helm nor Kustomize" },
  "allow-remote": { description: "Let Kustomize and Helm fetch remote bases, charts and schemas" },
  "allow-plugins": { description: "Let Kustomize run plugins, which can do whatever you can" },
};
