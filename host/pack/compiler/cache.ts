/** Keeps each policy's compiled module, so that a build compiles only those whose sources have changed. */

import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeGenerated } from "../../system/atomic-write.ts";
import { sha256 } from "../../system/hash.ts";
import { orElse } from "../../util/errors.ts";
import type { PolicyDefinition } from "./pack.ts";
import { ENTRY, Sources } from "./sources.ts";
import { type Compilation, WORKER_FILE } from "./workers.ts";

/** The folder lies outside build/, since users publish that whole. */
const CACHE_FOLDER = ".wardpack/cache";

interface CacheEntry {
  key: string;
  /** The compiler asked for these files, including any that did not exist. */
  files: string[];
  base64: string;
}

function digestOf(text: string | null): string | null {
  return text === null ? null : sha256(text);
}

export class ModuleCache {
  /** The worker's bundle holds the compiler's version, its flags and our transforms, and little else of the host. */
  readonly #compiler = sha256(readFileSync(WORKER_FILE));
  /** Every file but the entry is the same for each policy, so it is read once. */
  readonly #digests = new Map<string, string | null>();

  constructor(readonly root: string) {}

  /** Gives undefined if the entry is missing, damaged or out of date. */
  get(policy: PolicyDefinition): Uint8Array | undefined {
    return orElse(() => {
      const { key, files, base64 }: CacheEntry = JSON.parse(readFileSync(this.#fileOf(policy), "utf8"));
      const sources = new Sources(this.root, policy);
      const digests = files.map((file) => [file, this.#currentDigest(sources, file)]);
      const wasm = Buffer.from(base64, "base64");
      return key === this.#keyOf(policy.favoursSize, digests, wasm) ? wasm : undefined;
    }, undefined);
  }

  set(policy: PolicyDefinition, { wasm, favoursSize, texts }: Compilation): void {
    const digests = [...texts].map(([file, text]) => [file, digestOf(text)]);
    const key = this.#keyOf(favoursSize, digests, wasm);
    const entry: CacheEntry = { key, files: [...texts.keys()], base64: Buffer.from(wasm).toString("base64") };
    try {
      mkdirSync(join(this.root, CACHE_FOLDER), { recursive: true });
      writeGenerated(join(this.root, CACHE_FOLDER, ".gitignore"), "*\n");
      writeGenerated(this.#fileOf(policy), JSON.stringify(entry));
    } catch {
      // A pack whose sources are mounted read-only still builds.
    }
  }

  #fileOf({ name }: PolicyDefinition): string {
    return join(this.root, CACHE_FOLDER, `${name}.module`);
  }

  #currentDigest(sources: Sources, file: string): string | null | undefined {
    if (file === ENTRY || !this.#digests.has(file)) this.#digests.set(file, digestOf(sources.read(file)));
    return this.#digests.get(file);
  }

  /** The module's own hash is part of the key, so that a damaged entry never matches. */
  #keyOf(favoursSize: boolean | undefined, digests: unknown[], wasm: Uint8Array): string {
    return sha256(JSON.stringify([this.#compiler, favoursSize, digests, sha256(wasm)]));
  }
}
