/** Renders a Git revision as the present input is rendered, and says what only the revision lacks. */

import { relative } from "node:path";
import type { ValueSet } from "../config/charts.ts";
import type { Config } from "../config/config.ts";
import { ConfigFinder } from "../config/finder.ts";
import { isMirror, mappingOf } from "../config/repositories.ts";
import type { Reader } from "../model/checker.ts";
import type { Omission, Unrendered } from "../model/deployment.ts";
import type { InputError } from "../model/results.ts";
import type { ChartRelease, RenderContext } from "../render/plan.ts";
import type { Address, Fetched, Remote } from "../render/remote.ts";
import { UserError } from "../util/errors.ts";
import { getOrSet } from "../util/once.ts";
import { isWithin } from "../util/paths.ts";
import type { Revision } from "../workspace/revision.ts";
import { typeOf, type Workspace } from "../workspace/workspace.ts";
import type { Collected } from "./collect.ts";
import type { FileTarget, RunOptions } from "./options.ts";

const EARLIER_BASE = "give --base the last revision that could be deployed";

function nameOfBase({ commit }: Revision): string {
  return `the base (${commit.slice(0, 7)})`;
}

/** Gives the paths that the revision has, and those of the files that have moved in since. */
export function targetIn(base: Revision, target: FileTarget, present: Workspace): FileTarget {
  const folders = target.paths.map((path) => present.realPath(path));
  const isAsked = (file: string): boolean => folders.some((folder) => isWithin(folder, file));
  const moved = [...base.moves].filter(([to, from]) => isAsked(to) && !isAsked(from));
  const paths = [...target.paths, ...moved.map(([, from]) => relative(".", from))];
  const isNew = (path: string): boolean => !typeOf(base.workspace, path) && typeOf(present, path) !== undefined;
  return { ...target, paths: paths.filter((path) => !isNew(path)), mayBeEmpty: true };
}

/** The present settings judge the base too, but value sets name files and so are a part of the change. */
export function valueSetsIn(
  { workspace }: Revision,
  present: Pick<RenderContext, "configs" | "releasesOf">,
  options: RunOptions,
  reader: () => Reader,
): RenderContext["releasesOf"] {
  const own = new ConfigFinder(workspace, reader, options);
  const read = (folder: string): Promise<Config | undefined> =>
    own.inFolder(folder).catch((error) => (error instanceof UserError ? undefined : Promise.reject(error)));
  const exists = ({ files }: ValueSet): boolean => files.every((file) => typeOf(workspace, file) === "file");
  return async (chart) => {
    const now = (await present.releasesOf(chart)).filter(({ values }) => exists(values));
    if (options.render.values) return now;
    const configs = new Set(await Promise.all([chart, ...present.configs.all.map(({ folder }) => folder)].map(read)));
    const before: ChartRelease[] = [];
    for (const config of configs)
      for (const values of config?.charts.get(chart) ?? [])
        before.push({ values, config: await present.configs.inFolder(config?.folder ?? chart) });
    return before.length > 0 ? before : now;
  };
}

/** Gives the version that an address names, unless it is a range or a branch. */
function pinOf(address: Address): string | undefined {
  if (address.type === "file") return undefined;
  if (address.type === "chart") return /^v?(\d+\.\d+\.\d+(?:[-+]\S+)?)$/.exec(address.version)?.[1];
  const { ref } = address;
  const tag = address.type === "git" ? address.ref.commit || ref.tag : ref.tag;
  return ref.semver ? undefined : tag;
}

/** A mapped folder may stand for every version of a chart, and would then hide an upgrade. */
export class PinWatch {
  /** These are the versions that each mapped folder or archive stands for in the present input. */
  readonly #pins = new Map<string, Set<string>>();

  constructor(private readonly remote: Remote) {}

  get present(): Remote {
    const fetch: Remote["fetch"] = async (address, config) => {
      const [fetched, pin] = [await this.remote.fetch(address, config), pinOf(address)];
      if (pin && "path" in fetched) getOrSet(this.#pins, fetched.path, () => new Set()).add(pin);
      return fetched;
    };
    return { ...this.remote, fetch };
  }

  of({ workspace }: Revision): Remote {
    const fetch = async (address: Address, config: Config): Promise<Fetched> => {
      const [fetched, pin] = [await this.remote.fetch(address, config, workspace), pinOf(address)];
      const pins = "path" in fetched && workspace.editsIn([fetched.path]).length === 0 && this.#pins.get(fetched.path);
      const url = address.type === "chart" ? `${address.url}/${address.name}` : address.url;
      const mapping = mappingOf(config.repositories, url, address.type);
      if (!pin || !pins || pins.has(pin) || !mapping || isMirror(mapping.target)) return fetched;
      const omission: Omission = {
        cause: "`repositories` has one copy for two versions of its source",
        detail: `${pin} and ${[...pins].join(", ")}`,
        remedy: "map a folder with an archive of each version, or a mirror",
      };
      return { omission };
    };
    return { ...this.remote, fetch };
  }
}

/** What the present input lacks too has been reported or accepted already. */
export function unrenderedOnlyIn(base: Revision, before: Collected, now: Collected): Collected["unrendered"] {
  const keyOf = ({ object: { kind, namespace, name }, isPartial }: Unrendered): string =>
    JSON.stringify([kind, namespace, name, isPartial]);
  const known = new Set(
    now.unrendered.flatMap(({ unrendered }) => [unrendered, { ...unrendered, isPartial: true }].map(keyOf)),
  );
  return before.unrendered
    .filter(({ unrendered }) => !known.has(keyOf(unrendered)) && !unrendered.isTurnedOff)
    .map(({ unrendered, config }) => {
      const { cause, remedy, isFault } = unrendered;
      const instead = `${EARLIER_BASE}, or accept it under "unrendered" in wardpack.yaml`;
      const reworded = { cause: `in ${nameOfBase(base)} ${cause}`, remedy: isFault ? instead : remedy };
      return { unrendered: { ...unrendered, ...reworded, line: undefined, column: undefined }, config };
    });
}

export function errorsOnlyIn(base: Revision, before: InputError[], now: InputError[]): InputError[] {
  const known = new Set(now.map(({ file }) => file));
  return before
    .filter(({ file }) => !known.has(file))
    .map(({ file, line, message }) => ({
      file,
      message: `in ${nameOfBase(base)}${line ? `, at line ${line}` : ""}: ${message}; ${EARLIER_BASE}`,
    }));
}
