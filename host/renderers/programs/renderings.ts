/** Keeps what Helm and Kustomize printed, keyed on all that they read, for later runs. */

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../installation.ts";
import type { RenderContext } from "../../render/plan.ts";
import { cacheFolder } from "../../system/cache-folder.ts";
import { realPath } from "../../system/disk.ts";
import { sha256 } from "../../system/hash.ts";
import { KeptFiles } from "../../system/kept-files.ts";
import { type ProgramResult, runProgram } from "../../system/run-program.ts";
import { orElse } from "../../util/errors.ts";
import { getOrSet, once } from "../../util/once.ts";
import { NEVER_ENTERED, typeOf, type Workspace } from "../../workspace/workspace.ts";
import { Publicity } from "./publicity.ts";

const MOST_BYTES = 256 * 2 ** 20;

/** A version manager's shim stays the same when the program behind it changes, so the program is asked. */
const VERSION_COMMANDS = {
  helm: [["helm", "version"]],
  kustomize: [
    ["kustomize", "version"],
    ["kubectl", "version", "--client"],
  ],
};

export interface Repeatable {
  program: keyof typeof VERSION_COMMANDS;
  /** This holds the flags and whatever else the program is given, apart from the files at `paths`. */
  given: unknown;
  /** It reads nothing but these files and folders. */
  paths: string[];
  /** Some of `given` comes from deployers or settings. */
  isDerived: boolean;
}

interface State {
  digest: string;
  isShared: boolean;
  /** These are the real paths of its files and folders that could change. */
  paths: string[];
}

async function versionOf(program: Repeatable["program"]): Promise<string | undefined> {
  for (const [name = "", ...args] of VERSION_COMMANDS[program]) {
    const result = await runProgram(name, args, {});
    if (result.status !== "missing") return result.status === "done" ? result.output.toString() : undefined;
  }
  return undefined;
}

export class Renderings {
  readonly #files = new KeptFiles(join(cacheFolder(), "renderings-1"), MOST_BYTES);
  readonly #publicity = new Publicity(realPath(cacheFolder()));
  readonly #versions = new Map<string, Promise<string | undefined>>();
  readonly #states = new WeakMap<Workspace, Map<string, State>>();
  /** wardpack alters some charts on their way to Helm. */
  readonly #ownVersion = once(() => sha256(readFileSync(join(packageRoot, "dist/command.cjs"))));
  readonly #start = Date.now();
  /** A program has read something that may not be kept, and its output may have been passed on. */
  #hasReadPrivate = false;

  /** `call` is undefined where the output may rest on more than can be listed. */
  async outputOf(
    call: Repeatable | undefined,
    context: RenderContext,
    run: () => Promise<ProgramResult>,
  ): Promise<ProgramResult> {
    const states = call?.paths.map((path) => this.#stateOf(path, context, [])) ?? [];
    if (!call || !states.every(({ isShared }) => isShared)) {
      this.#hasReadPrivate = true;
      return run();
    }
    const version = await getOrSet(this.#versions, call.program, () => versionOf(call.program));
    if (version === undefined) return run();
    const key = JSON.stringify([this.#ownVersion(), version, call, states.map(({ digest }) => digest)]);
    const output = this.#files.find(key);
    if (output) return { status: "done", output };
    const mayKeep = this.#mayKeep(call, context);
    const result = await run();
    // The key would not fit a file that was saved while the program ran.
    const isSettled = (path: string): boolean =>
      (statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0) < this.#start;
    const isFaithful = (): boolean => orElse(() => states.every(({ paths }) => paths.every(isSettled)), false);
    if (mayKeep && result.status === "done" && isFaithful()) this.#files.keep(key, result.output);
    return result;
  }

  #mayKeep({ isDerived }: Repeatable, context: RenderContext): boolean {
    const { values, destination, hasUnsavedText } = context.options;
    if (destination || hasUnsavedText || values?.assignments.length) return false;
    return !isDerived || (!this.#hasReadPrivate && this.#publicity.hasSharedSources(context));
  }

  #stateOf(path: string, context: RenderContext, above: string[]): State {
    const { workspace } = context;
    const states = getOrSet(this.#states, workspace, () => new Map());
    return getOrSet(states, path, (): State => {
      const type = typeOf(workspace, path);
      // Most of the names that a kustomization could have do not exist, and resolving those is slow.
      const real = type === undefined ? path : workspace.realPath(path);
      // A fetched tree never changes, and its path is its digest.
      if (this.#publicity.isFetched(real)) return { digest: `${type} ${real}`, isShared: true, paths: [] };
      if (type === undefined || above.includes(real)) return { digest: `${type}`, isShared: true, paths: [real] };
      const read = (): State => {
        if (type === "file")
          return {
            digest: sha256(workspace.read(real)),
            isShared: this.#publicity.isShared(real, context),
            paths: [real],
          };
        const names = workspace.list(real).flatMap(({ name }) => (NEVER_ENTERED.includes(name) ? [] : name));
        const inner = names.sort().map((name) => this.#stateOf(join(real, name), context, [...above, real]));
        return {
          digest: sha256(JSON.stringify([names, inner.map(({ digest }) => digest)])),
          isShared: inner.every(({ isShared }) => isShared),
          paths: [real, ...inner.flatMap(({ paths }) => paths)],
        };
      };
      return orElse(read, { digest: "", isShared: false, paths: [] });
    });
  }
}
