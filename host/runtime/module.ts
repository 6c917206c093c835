import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { causeOf, UserError } from "../errors.ts";
import { packFolder } from "../installation.ts";
import { suggestion } from "../nearest.ts";
import { CATALOGUE_SECTION, type Catalogue } from "./catalogue.ts";

/** A compiled waPC policy: one of ours, or anybody's. */
export class PolicyModule {
  readonly compiled: WebAssembly.Module;
  #catalogue: Catalogue | undefined;

  /** `label` names it in errors. `file` is where it lies, if anywhere. */
  constructor(
    readonly label: string,
    bytes: Uint8Array,
    readonly file?: string,
  ) {
    try {
      this.compiled = new WebAssembly.Module(bytes as BufferSource);
    } catch (error) {
      throw new UserError(`${label} is not a WASM module: ${causeOf(error).replace(/^WebAssembly\.Module\(\): /, "")}`);
    }
  }

  /** A module of the pack by its name, or any module by its path. */
  static load(nameOrFile: string): PolicyModule {
    const file = moduleFileOf(nameOrFile);
    let bytes: Uint8Array;
    try {
      bytes = readFileSync(file);
    } catch (error) {
      throw new UserError(`cannot read ${nameOrFile}: ${causeOf(error)}`);
    }
    return new PolicyModule(nameOrFile, bytes, file);
  }

  get catalogue(): Catalogue {
    this.#catalogue ??= this.section(CATALOGUE_SECTION) as Catalogue | undefined;
    if (this.#catalogue) return this.#catalogue;
    throw new UserError(`${this.label} was not built by wardpack; "wardpack run" takes any waPC policy`);
  }

  /** The JSON of a custom section. */
  section(name: string): unknown {
    const [bytes] = WebAssembly.Module.customSections(this.compiled, name);
    try {
      return bytes && JSON.parse(new TextDecoder().decode(bytes));
    } catch {
      throw new UserError(`${this.label}: its section ${name} is not JSON`);
    }
  }
}

/** A bare word names a module of the pack. Anything else is a path. */
export function moduleFileOf(nameOrFile: string): string {
  if (!/^[\w-]+$/.test(nameOrFile)) return nameOrFile;
  const file = join(packFolder, `${nameOrFile}.wasm`);
  if (!existsSync(file)) throw unknownPolicy(nameOrFile);
  return file;
}

export function packModuleNames(): string[] {
  return readdirSync(packFolder)
    .filter((file) => file.endsWith(".wasm"))
    .map((file) => file.slice(0, -".wasm".length))
    .sort();
}

function unknownPolicy(name: string): UserError {
  const names = packModuleNames();
  if (names.length === 0) return new UserError('the modules are not built; run "npm run build"');
  return new UserError(`unknown policy "${name}"${suggestion(name, names, `; the policies are ${names.join(", ")}`)}`);
}
