import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { packFolder } from "../installation.ts";
import { CATALOGUE_SECTION, type Catalogue, isPackName } from "../model/catalogue.ts";
import { causeOf, UserError } from "../util/errors.ts";
import { suggestion } from "../util/nearest.ts";
import { confined } from "./confine.ts";
import { DEFAULT_SECONDS, MOST_CHECKER_MEMORY, MOST_POLICY_MEMORY } from "./limits.ts";
import { parseSection } from "./sections.ts";

export interface Limits {
  /** For one call. */
  seconds: number;
  /** In bytes. */
  memory: number;
}

function compile(label: string, bytes: Uint8Array): WebAssembly.Module {
  try {
    return new WebAssembly.Module(bytes as BufferSource);
  } catch (error) {
    throw new UserError(`${label} is not a WASM module: ${causeOf(error).replace(/^WebAssembly\.Module\(\): /, "")}`);
  }
}

/** A compiled waPC policy: one of ours, or anybody's. */
export class PolicyModule {
  readonly compiled: WebAssembly.Module;
  /** Absent for a module that is trusted. */
  readonly limits?: Limits;
  #catalogue: Catalogue | undefined;

  /** `label` names it in errors. `file` is where it lies, if anywhere. With `seconds`, it runs within limits. */
  constructor(
    readonly label: string,
    bytes: Uint8Array,
    readonly file?: string,
    seconds?: number,
  ) {
    this.compiled = compile(label, bytes);
    if (seconds === undefined) return;
    this.limits = { seconds, memory: this.isForeign ? MOST_POLICY_MEMORY : MOST_CHECKER_MEMORY };
    try {
      this.compiled = new WebAssembly.Module(confined(bytes, this.limits.memory) as BufferSource);
    } catch (error) {
      throw new UserError(`${label} cannot be run within limits: ${causeOf(error)}`);
    }
  }

  /** A module of the pack by its name, or any module by its path. */
  static load(nameOrFile: string): PolicyModule {
    return PolicyModule.loadWithin(nameOrFile, DEFAULT_SECONDS);
  }

  /** `seconds` limits each call of a module that is not one of the pack. */
  static loadWithin(nameOrFile: string, seconds: number): PolicyModule {
    if (/^(registry|https?):\/\//.test(nameOrFile))
      throw new UserError(`wardpack fetches no module; get a file of it with "kwctl pull -o policy.wasm"`);
    const file = moduleFileOf(nameOrFile);
    let bytes: Uint8Array;
    try {
      bytes = readFileSync(file);
    } catch (error) {
      throw new UserError(`cannot read ${nameOrFile}: ${causeOf(error)}`);
    }
    return new PolicyModule(nameOrFile, bytes, file, dirname(resolve(file)) === packFolder ? undefined : seconds);
  }

  /** Whether wardpack did not build it. */
  get isForeign(): boolean {
    return WebAssembly.Module.customSections(this.compiled, CATALOGUE_SECTION).length === 0;
  }

  get catalogue(): Catalogue {
    this.#catalogue ??= this.section(CATALOGUE_SECTION) as Catalogue | undefined;
    if (this.#catalogue) return this.#catalogue;
    throw new UserError(`${this.label} was not built by wardpack; "wardpack run" takes any waPC policy`);
  }

  /** A foreign policy is given one, with itself as the only rule. */
  set catalogue(catalogue: Catalogue) {
    this.#catalogue = catalogue;
  }

  /** The JSON of a custom section. */
  section(name: string): unknown {
    const [bytes] = WebAssembly.Module.customSections(this.compiled, name);
    try {
      return bytes && parseSection(new Uint8Array(bytes));
    } catch {
      throw new UserError(`${this.label}: its section ${name} is not JSON`);
    }
  }
}

export function moduleFileOf(nameOrFile: string): string {
  if (!isPackName(nameOrFile)) return nameOrFile;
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
