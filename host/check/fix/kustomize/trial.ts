/** Builds a kustomization from a copy of its files, some of them edited. */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, parse } from "node:path";
import { errorCode } from "../../../errors.ts";
import type { RenderChoices } from "../../../input/gather.ts";
import { Kustomization } from "../../../input/render/kustomize/graph.ts";
import { runKustomize } from "../../../input/render/kustomize/run.ts";

/** `edited` goes by real paths. Undefined if it cannot be built. */
export async function buildOnTrial(
  root: Kustomization,
  edited: Map<string, Buffer>,
  choices: RenderChoices,
): Promise<Buffer | undefined> {
  let top: string | undefined;
  try {
    top = mkdtempSync(join(tmpdir(), "wardpack-"));
    const copyOf = (path: string): string => join(top as string, path.slice(parse(path).root.length));
    for (const path of new Set(root.inputs())) {
      mkdirSync(dirname(copyOf(path)), { recursive: true });
      writeFileSync(copyOf(path), edited.get(path) ?? readFileSync(path));
    }
    const outcome = await runKustomize(new Kustomization(copyOf(root.file), copyOf(root.folder)), choices);
    return "output" in outcome ? outcome.output : undefined;
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return undefined;
  } finally {
    if (top) rmSync(top, { recursive: true, force: true });
  }
}
