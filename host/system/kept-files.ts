/** Keeps results between runs, in a folder of bounded size. Runs may share it, and a damaged entry counts as none. */

import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { orElse } from "../util/errors.ts";
import { once } from "../util/once.ts";
import { writeGenerated } from "./atomic-write.ts";
import { sha256 } from "./hash.ts";

const DIGEST_LENGTH = 64;
/** An entry counts as at least this, which bounds their number too. */
const LEAST_BYTES = 16 * 1024;
const IGNORE_FILE = ".gitignore";

interface Entry {
  path: string;
  size: number;
}

export class KeptFiles {
  #size = 0;
  /** The entry that has been unused for longest comes first. */
  readonly #entries = once((): Entry[] => {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    // CI often wants its caches inside the checkout, where neither Git nor a later check should see them.
    writeGenerated(join(this.folder, IGNORE_FILE), "*\n");
    const found = readdirSync(this.folder).flatMap((name) => {
      const path = join(this.folder, name);
      const stats = name === IGNORE_FILE ? undefined : statSync(path, { throwIfNoEntry: false });
      return stats ? { path, size: Math.max(stats.size, LEAST_BYTES), usedAt: stats.mtimeMs } : [];
    });
    for (const { size } of found) this.#size += size;
    return found.sort((a, b) => a.usedAt - b.usedAt);
  });

  constructor(
    private readonly folder: string,
    private readonly mostBytes: number,
  ) {}

  find(key: string): Buffer | undefined {
    const path = join(this.folder, sha256(key));
    const bytes = orElse(() => readFileSync(path), undefined);
    const contents = bytes?.subarray(DIGEST_LENGTH);
    if (!bytes || !contents || bytes.toString("latin1", 0, DIGEST_LENGTH) !== sha256(contents)) return undefined;
    orElse(() => utimesSync(path, new Date(), new Date()), undefined);
    return contents;
  }

  /** A folder that cannot be written only makes the next run slower. */
  keep(key: string, contents: Buffer): void {
    const entry = {
      path: join(this.folder, sha256(key)),
      size: Math.max(DIGEST_LENGTH + contents.length, LEAST_BYTES),
    };
    if (entry.size > this.mostBytes) return;
    orElse(() => {
      const entries = this.#entries();
      entries.push(entry);
      for (this.#size += entry.size; this.#size > this.mostBytes; ) {
        const { path, size } = entries.shift() as Entry;
        rmSync(path, { force: true });
        this.#size -= size;
      }
      writeGenerated(entry.path, Buffer.concat([Buffer.from(sha256(contents)), contents]));
    }, undefined);
  }
}
