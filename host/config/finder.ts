/** Finds the wardpack.yaml that judges a file: the nearest one above it, as Ruff does. */

import { dirname, join, relative, resolve } from "node:path";
import type { Reader } from "../model/checker.ts";
import { UserError } from "../util/errors.ts";
import { getOrSet } from "../util/once.ts";
import { isWithin } from "../util/paths.ts";
import { IgnoreList } from "../workspace/ignore-list.ts";
import { repositoryAround, typeOf, type Workspace } from "../workspace/workspace.ts";
import { CONFIG_NAMES, type Config, emptyConfig, loadConfig } from "./config.ts";

export interface FinderOptions {
  /** These settings, or those of this file, judge every file. */
  config?: string | Config;
  /** These patterns start at the working folder, and hold beside those of every wardpack.yaml. */
  exclude?: string[];
}

export class ConfigFinder {
  /** These configurations have been read so far. */
  readonly all: Config[] = [];
  /** These point out files that look like settings but are not read. */
  readonly hints: string[] = [];
  readonly #byFolder = new Map<string, Promise<Config | undefined>>();
  #fallback: Promise<Config> | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly newReader: () => Reader,
    private readonly options: FinderOptions = {},
  ) {}

  /** A folder with no wardpack.yaml at or above it takes the settings of the working folder. */
  async inFolder(folder: string): Promise<Config> {
    const { config } = this.options;
    const search = async (start: string) => (config === undefined ? this.#atOrAbove(resolve(start)) : undefined);
    const nearest = (await search(folder)) ?? (await search("."));
    if (nearest) return nearest;
    this.#fallback ??= this.#load(config);
    return this.#fallback;
  }

  ofPath(path: string): Promise<Config> {
    return this.inFolder(typeOf(this.workspace, path) === "folder" ? path : dirname(path));
  }

  #atOrAbove(folder: string): Promise<Config | undefined> {
    return getOrSet(this.#byFolder, folder, () => this.#search(folder));
  }

  async #search(folder: string): Promise<Config | undefined> {
    const present = (names: string[]): string[] =>
      names.flatMap((name) => (typeOf(this.workspace, join(folder, name)) ? [relative(".", join(folder, name))] : []));
    const [file, second] = present(CONFIG_NAMES);
    if (second) throw new UserError(`both ${file} and ${second} exist, and only one can be read; keep one`);
    for (const hidden of present(CONFIG_NAMES.map((name) => `.${name}`)))
      this.hints.push(`${hidden} is not read; rename it to ${CONFIG_NAMES[0]}, or name it with --config`);
    const above = async (): Promise<Config | undefined> =>
      dirname(folder) === folder ? undefined : this.#atOrAbove(dirname(folder));
    if (!file) return above();
    const config = await this.#load(file);
    // A baseline names its files, so one that a folder above keeps also holds what is known of this one.
    const repository = repositoryAround(this.workspace, folder) ?? resolve(".");
    if (config.baseline === undefined && folder !== repository && isWithin(repository, folder))
      config.baseline = (await above())?.baseline;
    return config;
  }

  async #load(source: string | Config | undefined): Promise<Config> {
    const written = typeof source === "string" ? await loadConfig(this.workspace, source, this.newReader()) : source;
    const { exclude = [] } = this.options;
    const config = { ...(written ?? emptyConfig()) };
    if (exclude.length > 0) config.exclude = [...config.exclude, new IgnoreList(resolve("."), exclude)];
    this.all.push(config);
    return config;
  }
}
