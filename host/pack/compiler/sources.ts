/** The compiler sees the SDK below assembly/, and a pack that does not hold the SDK below pack/. */

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { packageRoot } from "../../installation.ts";
import { orElse } from "../../util/errors.ts";
import { entrySource } from "./entry.ts";
import type { SourceFile } from "./frame.ts";
import type { PolicyDefinition } from "./pack.ts";
import { holdsSdk, readPackFile } from "./paths.ts";
import { publicNames } from "./public-sdk.ts";
import type { RuleDefinition } from "./rule-header.ts";
import { schemaDataSource } from "./schema-data.ts";

export const ENTRY = "module-entry.ts";
const GENERATED_TABLE = "assembly/schema/table.generated.ts";

export class Sources {
  readonly entry: string;
  readonly #sdkRoot: string;
  /** The compiler's names for the pack's files start with this. */
  readonly #prefix: string;
  /** These are the pack's files that the compiler has read, by its names for them. */
  readonly written = new Map<string, SourceFile>();
  /** Every answer that the compiler was given is kept, since the module depends on exactly these. */
  readonly texts = new Map<string, string | null>();

  constructor(
    readonly root: string,
    readonly policy: PolicyDefinition,
  ) {
    [this.#sdkRoot, this.#prefix] = holdsSdk(root) ? [root, ""] : [packageRoot, "pack/"];
    this.entry = entrySource({ ...policy, rules: policy.rules.map((rule) => ({ ...rule, file: this.pathOf(rule) })) });
  }

  pathOf({ file, isBorrowed }: RuleDefinition): string {
    return isBorrowed ? file : this.#prefix + file;
  }

  /** Returns null for a file that does not exist. */
  read(asked: string): string | null {
    const path = asked.replaceAll("\\", "/");
    const text = orElse(() => this.#contents(path), null);
    this.texts.set(path, text);
    return text;
  }

  #contents(path: string): string | null {
    if (path === ENTRY) return this.entry;
    // Whichever wardpack the pack has installed, the SDK is that of the one that runs.
    const [, ofWardpack] = /(?:^|\/)node_modules\/wardpack\/(.*)/.exec(path) ?? [];
    if (ofWardpack) return ofWardpack === "sdk.ts" ? `export { ${publicNames()} } from "../../assembly/sdk";` : null;
    if (path.includes("node_modules/")) return readPackFile(this.root, path);
    if (path === GENERATED_TABLE)
      return schemaDataSource(readFileSync(resolve(this.#sdkRoot, path, "../table.txt"), "utf8"));
    if (!path.startsWith(this.#prefix)) return path.startsWith("assembly/") ? readPackFile(this.#sdkRoot, path) : null;
    const file = path.slice(this.#prefix.length);
    const text = readPackFile(this.root, file);
    this.written.set(path, { file, text });
    return text;
  }
}
