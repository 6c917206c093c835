/** Lets a program read a workspace. Where that differs from the disk, the program gets a temporary copy. */

import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import type { RenderContext } from "../../render/plan.ts";
import { type Temporary, temporaryFolder } from "../../system/cleanup.ts";
import type { ProgramResult } from "../../system/run-program.ts";
import { causeOf } from "../../util/errors.ts";
import { getOrSet } from "../../util/once.ts";

interface ProgramInputs {
  /** The program reads these files and folders, by their real paths. */
  paths: string[];
  /** It reaches them through these paths, some of which are links. */
  links?: [path: string, realPath: string][];
  /** It reads these in place of what the workspace has, if anything. */
  files?: Map<string, Buffer>;
  /** It writes beside its input, so it always gets a copy. */
  writes?: boolean;
  /** It leaves temporary files behind when it is ended, so it gets a folder for them. */
  litters?: boolean;
}

/** This gives the path by which the program finds a file. */
type PathOf = (path: string) => string;
type Run = (pathOf: PathOf, scratch?: string) => Promise<ProgramResult>;

function fill(pathOf: PathOf, { paths, links = [] }: ProgramInputs, edits: Map<string, Buffer>): void {
  const filter = (path: string): boolean => ![".git", "node_modules"].includes(basename(path)) && !edits.has(path);
  const placed = (path: string): string => {
    mkdirSync(dirname(pathOf(path)), { recursive: true });
    return pathOf(path);
  };
  for (const [path, bytes] of edits) writeFileSync(placed(path), bytes);
  for (const path of paths.filter(existsSync))
    cpSync(path, placed(path), { recursive: true, dereference: true, force: false, filter });
  for (const [link, target] of links.toSorted(([a], [b]) => a.length - b.length))
    if (link !== target && !existsSync(pathOf(link))) symlinkSync(pathOf(target), placed(link));
}

async function runInScratch(inputs: ProgramInputs, edits: Map<string, Buffer>, run: Run): Promise<ProgramResult> {
  const needsCopy = inputs.writes || edits.size > 0;
  if (!needsCopy && !inputs.litters) return run((path) => path);
  let scratch: Temporary | undefined;
  try {
    scratch = temporaryFolder();
    const top = scratch.path;
    const pathOf = (path: string): string => (needsCopy ? join(top, path.slice(parse(path).root.length)) : path);
    if (needsCopy) fill(pathOf, inputs, edits);
    const result = await run(pathOf, top);
    return result.status === "failed" ? { ...result, complaint: result.complaint.replaceAll(top, "") } : result;
  } catch (error) {
    return { status: "failed", complaint: `cannot copy it to a temporary folder: ${causeOf(error)}` };
  } finally {
    await scratch?.remove();
  }
}

/** Runs the program once for each `key` and state of its inputs. */
export function runOnWorkspace(
  context: RenderContext,
  key: unknown,
  inputs: ProgramInputs,
  run: Run,
): Promise<ProgramResult> {
  const edits = new Map([...context.workspace.editsIn(inputs.paths), ...(inputs.files ?? [])]);
  const texts = Array.from(edits, ([path, bytes]) => `${path}\0${bytes.toString("latin1")}`);
  const state = JSON.stringify([key, texts.sort()]);
  return getOrSet(context.cache, state, () => runInScratch(inputs, edits, run)) as Promise<ProgramResult>;
}
