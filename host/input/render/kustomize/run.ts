/** Starts kustomize, or else kubectl's copy of it, allowed no more than the flags say. */
import { cpSync, existsSync } from "node:fs";
import { basename, join, parse } from "node:path";
import { type Temporary, temporaryFolder } from "../../../cleanup.ts";
import { causeOf } from "../../../errors.ts";
import type { RenderChoices } from "../../gather.ts";
import { type Outcome, runProgram } from "../program.ts";
import type { Kustomization } from "./graph.ts";

async function build(
  folder: string,
  { allowsRemote, allowsPlugins }: RenderChoices,
  scratch?: string,
): Promise<Outcome> {
  // As in Flux, a kustomization may name a file outside its folder.
  const args = [folder, "--load-restrictor=LoadRestrictionsNone"];
  if (allowsRemote) args.push("--enable-helm");
  if (allowsPlugins) args.push("--enable-alpha-plugins");
  // The second line of defence: with no protocol allowed, git clones nothing.
  const git = allowsRemote ? { GIT_TERMINAL_PROMPT: "0" } : { GIT_ALLOW_PROTOCOL: "none" };
  const env = scratch ? { ...git, TMPDIR: scratch } : git;
  const outcome = await runProgram("kustomize", ["build", ...args, ...(allowsPlugins ? ["--enable-exec"] : [])], env);
  return outcome.status === "missing" ? runProgram("kubectl", ["kustomize", ...args], env) : outcome;
}

function inputsOf(node: Kustomization): string[] {
  const homes = node.root?.select("helmGlobals.chartHome").map(({ text }) => join(node.folder, text)) ?? [];
  return [node.folder, ...node.files, ...node.parts.keys(), ...homes].filter((path) => existsSync(path));
}

function copyInto(top: string, root: Kustomization): string {
  const copyOf = (path: string): string => join(top, path.slice(parse(path).root.length));
  const filter = (path: string): boolean => ![".git", "node_modules"].includes(basename(path));
  for (const path of root.closure().flatMap(inputsOf)) {
    cpSync(path, copyOf(path), { recursive: true, dereference: true, force: false, filter });
  }
  return copyOf(root.folder);
}

export async function runKustomize(root: Kustomization, choices: RenderChoices): Promise<Outcome> {
  const nodes = root.closure();
  if (nodes.every(({ obstacles }) => obstacles.length === 0)) return build(root.folder, choices);
  // Kustomize leaves its clones and its files of values behind when it is ended, so they go into a folder of ours.
  let scratch: Temporary | undefined;
  try {
    scratch = temporaryFolder();
    const top = scratch.path;
    // It unpacks the charts that it fetches beside the kustomization, so such a build gets a copy.
    const folder = nodes.some((node) => node.inflatesCharts) ? copyInto(top, root) : root.folder;
    const outcome = await build(folder, choices, top);
    return outcome.status === "failed" ? { ...outcome, complaint: outcome.complaint.replaceAll(top, "") } : outcome;
  } catch (error) {
    return { status: "failed", complaint: `cannot copy it to a temporary folder: ${causeOf(error)}` };
  } finally {
    await scratch?.remove();
  }
}
