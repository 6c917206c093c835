/** Lets a program read a workspace. Where that differs from the disk, the program gets a temporary copy. */

import { copyFileSync, existsSync, mkdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import type { RenderContext } from "../../render/plan.ts";
import { type Temporary, temporaryFolder } from "../../system/cleanup.ts";
import type { ProgramResult } from "../../system/run-program.ts";
import { causeOf, orElse } from "../../util/errors.ts";
import { getOrSet } from "../../util/once.ts";
import { NEVER_ENTERED, typeOf, type Workspace } from "../../workspace/workspace.ts";
import { Renderings, type Repeatable } from "./renderings.ts";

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
  /** With this, later runs may use its output. These further paths shape the files that it gets. */
  repeatable?: Pick<Repeatable, "program" | "isDerived" | "paths">;
}

/** This gives the path by which the program finds a file. */
type PathOf = (path: string) => string;
type Run = (pathOf: PathOf, scratch?: string, signal?: AbortSignal) => Promise<ProgramResult>;

function fill(pathOf: PathOf, inputs: ProgramInputs, workspace: Workspace, edited: string[]): void {
  const { paths, links = [], files = [] } = inputs;
  const made = new Set<string>();
  const placed = (path: string): string => {
    const folder = dirname(pathOf(path));
    if (!made.has(folder)) mkdirSync(folder, { recursive: true });
    made.add(folder);
    return pathOf(path);
  };
  const copy = (path: string, above: string[]): void => {
    const [type, real] = [typeOf(workspace, path), workspace.realPath(path)];
    if (type === "folder" && !above.includes(real)) {
      mkdirSync(pathOf(path), { recursive: true });
      for (const { name } of workspace.list(path))
        if (!NEVER_ENTERED.includes(name)) copy(join(path, name), [...above, real]);
    } else if (type === "file" && !existsSync(pathOf(path))) {
      if (!edited.includes(real)) copyFileSync(real, placed(path));
      // A plugin has to stay executable.
      else writeFileSync(placed(path), workspace.read(path), { mode: orElse(() => statSync(real).mode, undefined) });
    }
  };
  for (const [path, bytes] of files) writeFileSync(placed(path), bytes);
  for (const path of paths) copy(path, []);
  for (const [link, target] of links.toSorted(([a], [b]) => a.length - b.length))
    if (link !== target && !existsSync(pathOf(link))) symlinkSync(pathOf(target), placed(link));
}

/** A temporary folder has another name in each run, so no complaint may show it. */
export function withoutFolder(result: ProgramResult, folder: string): ProgramResult {
  return result.status === "failed" ? { ...result, complaint: result.complaint.replaceAll(folder, "") } : result;
}

async function runInScratch(
  inputs: ProgramInputs,
  workspace: Workspace,
  edited: string[],
  run: Run,
): Promise<ProgramResult> {
  const needsCopy = inputs.writes || edited.length + (inputs.files?.size ?? 0) > 0;
  let scratch: Temporary | undefined;
  try {
    if (!needsCopy && !inputs.litters) return await run((path) => path);
    scratch = temporaryFolder();
    const top = scratch.path;
    const pathOf = (path: string): string => (needsCopy ? join(top, path.slice(parse(path).root.length)) : path);
    if (needsCopy) fill(pathOf, inputs, workspace, edited);
    return withoutFolder(await run(pathOf, top), top);
  } catch (error) {
    return { status: "failed", complaint: `cannot copy it to a temporary folder: ${causeOf(error)}` };
  } finally {
    scratch?.removeMeanwhile();
  }
}

const renderings = new WeakMap<RenderContext["cache"], Renderings>();

function callOf(key: unknown, { repeatable, paths, links, files = new Map() }: ProgramInputs): Repeatable | undefined {
  const given = [key, links, Array.from(files, ([path, bytes]) => [path, bytes.toString("latin1")])];
  return repeatable && { ...repeatable, given, paths: [...paths, ...repeatable.paths] };
}

/** Runs the program once for each `key` and state of its inputs. */
export function runOnWorkspace(
  context: RenderContext,
  key: unknown,
  inputs: ProgramInputs,
  run: Run,
): Promise<ProgramResult> {
  const { workspace } = context;
  const edited = workspace.editsIn([...inputs.paths, ...(inputs.links ?? []).map(([link]) => link)]);
  const stateOf = (path: string): string =>
    workspace.linkAt(path) ?? orElse(() => `\0${workspace.read(path).toString("latin1")}`, "");
  const texts = [
    ...edited.map((path) => `${path}\0${stateOf(path)}`),
    ...Array.from(inputs.files ?? [], ([path, bytes]) => `${path}\0${bytes.toString("latin1")}`),
  ];
  const state = JSON.stringify([key, texts.sort()]);
  return context.cache.outputOf(state, [...inputs.paths, ...(inputs.repeatable?.paths ?? [])], (signal) => {
    const fresh = () => runInScratch(inputs, workspace, edited, (pathOf, scratch) => run(pathOf, scratch, signal));
    if (!context.options.keepsRenderings) return fresh();
    return getOrSet(renderings, context.cache, () => new Renderings()).outputOf(callOf(key, inputs), context, fresh);
  });
}
