/**
 * Keeps fetched trees, and what each address last came to. Both appear by one rename and a tree never changes, so
 * runs need no lock and a kill leaves nothing half made. No entry holds an absolute path.
 */

import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { cacheFolder } from "../../system/cache-folder.ts";
import { temporaryFolder } from "../../system/cleanup.ts";
import { sha256 } from "../../system/hash.ts";
import { orElse } from "../../util/errors.ts";
import { once } from "../../util/once.ts";

/** An address has been resolved to this, which may not have been downloaded yet. */
export interface Resolved {
  /** This tells the contents from all others of the same server. */
  identity: string;
  /** The address will always give the same. */
  isPinned: boolean;
  /** A range came to this version, which can then be asked for offline too. */
  version?: string;
  /** Writes the tree to the empty `folder`. `scratch` is for whatever else it needs. */
  fill(folder: string, scratch: string): Promise<void>;
}

export interface Entry {
  folder: string;
  isPinned: boolean;
}

const ABANDONED_AFTER_MS = 24 * 3600 * 1000;

/** The file keeps its name where that is safe, since its ending says what it is. */
export function fileNameOf(url: string): string {
  return /\/(\w[\w.-]{0,99})$/.exec(url.replace(/[?#].*/s, ""))?.[1] ?? "file";
}

/** Git would obey the settings in a .git folder, so none is written. */
export function writeFiles(folder: string, files: Map<string, Buffer>): void {
  for (const [path, bytes] of files) {
    if (/(^|\/)\.git(\/|$)/i.test(path)) continue;
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
}

function prepare(root: string): string {
  for (const name of ["trees", "addresses", "partial"]) mkdirSync(join(root, name), { recursive: true });
  const partial = join(root, "partial");
  // This fails where the folders exist and cannot be written.
  const probe = mkdtempSync(join(partial, "run-"));
  // CI often wants its caches inside the checkout, where neither Git nor a later check should see them.
  writeFileSync(join(probe, "ignore"), "*\n");
  renameSync(join(probe, "ignore"), join(root, ".gitignore"));
  const isAbandoned = (path: string): boolean => Date.now() - statSync(path).mtimeMs > ABANDONED_AFTER_MS;
  for (const path of readdirSync(partial).map((name) => join(partial, name)))
    orElse(() => (path === probe || isAbandoned(path)) && rmSync(path, { recursive: true }), false);
  return root;
}

function rootOfCache(): string {
  return join(cacheFolder(), "remote-1");
}

/** Something in this folder changes whenever a run has fetched what an address stands for. */
export function addressesFolder(): string {
  return join(rootOfCache(), "addresses");
}

export class Cache {
  readonly #root = rootOfCache();
  /** Beside a cache that cannot be written, a folder serves until the run ends. */
  readonly #writable = once(() => orElse(() => prepare(this.#root), undefined) ?? prepare(temporaryFolder().path));

  find(key: string): Entry | undefined {
    const [, tree, state] = /^([\da-f]{64}) (pinned|moving)\n$/.exec(this.#lineOf(key)) ?? [];
    const folder = tree && join(this.#root, "trees", tree);
    return folder && existsSync(folder) ? { folder: realpathSync(folder), isPinned: state === "pinned" } : undefined;
  }

  /** Gives the time at which the server last said that it has no such file, if that was its last word. */
  absentSince(key: string): number | undefined {
    const [, time] = /^absent (\d+)\n$/.exec(this.#lineOf(key)) ?? [];
    return time === undefined ? undefined : Number(time);
  }

  /** Gives the real path of the tree. `server` keeps what one server sent from ever standing for another's. */
  async store(server: string, { identity, fill }: Pick<Resolved, "identity" | "fill">): Promise<string> {
    const tree = join("trees", sha256(JSON.stringify([server, identity])));
    if (existsSync(join(this.#root, tree))) return realpathSync(join(this.#root, tree));
    const target = join(this.#writable(), tree);
    await this.#withScratch(async (scratch) => {
      const folder = join(scratch, "tree");
      mkdirSync(folder);
      await fill(folder, scratch);
      try {
        renameSync(folder, target);
      } catch (error) {
        // Another run may have been quicker, with the same contents.
        if (!existsSync(target)) throw error;
      }
    });
    return realpathSync(target);
  }

  remember(key: string, { folder, isPinned }: Entry): Promise<void> {
    return this.#writeLine(key, `${folder.slice(-64)} ${isPinned ? "pinned" : "moving"}\n`);
  }

  rememberAbsence(key: string): Promise<void> {
    return this.#writeLine(key, `absent ${Date.now()}\n`);
  }

  #lineOf(key: string): string {
    return orElse(() => readFileSync(join(this.#root, "addresses", sha256(key)), "utf8"), "");
  }

  #writeLine(key: string, line: string): Promise<void> {
    return this.#withScratch(async (scratch) => {
      writeFileSync(join(scratch, "entry"), line);
      renameSync(join(scratch, "entry"), join(this.#writable(), "addresses", sha256(key)));
    });
  }

  async #withScratch(use: (scratch: string) => Promise<void>): Promise<void> {
    const { path, remove } = temporaryFolder(join(this.#writable(), "partial", "run-"));
    await use(path).finally(remove);
  }
}
