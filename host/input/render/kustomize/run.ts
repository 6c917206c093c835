/** Starts kustomize, or else kubectl's copy of it, allowed no more than the flags say. */
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, parse } from "node:path";
import { causeOf } from "../../../errors.ts";
import type { RenderChoices } from "../../gather.ts";
import { type Outcome, runProgram } from "../program.ts";
import type { Kustomization } from "./graph.ts";

async function build(folder: string, { allowsRemote, allowsPlugins }: RenderChoices): Promise<Outcome> {
  // As in Flux, a kustomization may name a file outside its folder.
  const args = [folder, "--load-restrictor=LoadRestrictionsNone"];
  if (allowsRemote) args.push("--enable-helm");
  if (allowsPlugins) args.push("--enable-alpha-plugins");
  // The second line of defence: with no protocol allowed, git clones nothing.
  const env = allowsRemote ? { GIT_TERMINAL_PROMPT: "0" } : { GIT_ALLOW_PROTOCOL: "none" };
  const outcome = await runProgram("kustomize", ["build", ...args, ...(allowsPlugins ? ["--enable-exec"] : [])], env);
  return outcome.status === "missing" ? runProgram("kubectl", ["kustomize", ...args], env) : outcome;
}

function inputsOf(node: Kustomization): string[] {
  const homes = node.root?.select("helmGlobals.chartHome").map(({ text }) => join(node.folder, text)) ?? [];
  return [node.folder, ...node.files, ...node.parts.keys(), ...homes].filter((path) => existsSync(path));
}

/** Kustomize unpacks the charts that it fetches beside the kustomization, so such a build gets a copy. */
async function buildCopy(root: Kustomization, choices: RenderChoices): Promise<Outcome> {
  let mirror: string | undefined;
  try {
    const top = mkdtempSync(join(tmpdir(), "wardpack-"));
    mirror = top;
    const copyOf = (path: string): string => join(top, path.slice(parse(path).root.length));
    const filter = (path: string): boolean => ![".git", "node_modules"].includes(basename(path));
    for (const path of root.closure().flatMap(inputsOf)) {
      cpSync(path, copyOf(path), { recursive: true, dereference: true, force: false, filter });
    }
    const outcome = await build(copyOf(root.folder), choices);
    return outcome.status === "failed" ? { ...outcome, complaint: outcome.complaint.replaceAll(top, "") } : outcome;
  } catch (error) {
    return { status: "failed", complaint: `cannot copy it to a temporary folder: ${causeOf(error)}` };
  } finally {
    if (mirror) rmSync(mirror, { recursive: true, force: true });
  }
}

export function runKustomize(root: Kustomization, choices: RenderChoices): Promise<Outcome> {
  return root.closure().some((node) => node.inflatesCharts) ? buildCopy(root, choices) : build(root.folder, choices);
}
