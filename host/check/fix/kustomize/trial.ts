/** Builds a kustomization from a copy of its files, some of them edited. */
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, parse, resolve } from "node:path";
import { type Temporary, temporaryFolder } from "../../../cleanup.ts";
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
  const nodes = root.closure();
  // An absolute path would lead out of the copy, to the file without its edits.
  if (nodes.some(({ realPaths }) => [...realPaths.keys()].some(isAbsolute))) return undefined;
  const links = nodes
    .flatMap(({ folder, realPaths }) => [...realPaths].map(([path, real]) => [resolve(folder, path), real] as const))
    .sort(([a], [b]) => a.length - b.length);
  let copy: Temporary | undefined;
  try {
    copy = temporaryFolder();
    const top = copy.path;
    const copyOf = (path: string): string => join(top, path.slice(parse(path).root.length));
    for (const path of new Set(root.inputs())) {
      mkdirSync(dirname(copyOf(path)), { recursive: true });
      writeFileSync(copyOf(path), edited.get(path) ?? readFileSync(path));
    }
    for (const [link, target] of links) {
      if (existsSync(copyOf(link))) continue;
      mkdirSync(dirname(copyOf(link)), { recursive: true });
      symlinkSync(copyOf(target), copyOf(link));
    }
    const outcome = await runKustomize(new Kustomization(copyOf(root.file), copyOf(root.folder)), choices);
    return "output" in outcome ? outcome.output : undefined;
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return undefined;
  } finally {
    await copy?.remove();
  }
}
