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
  /** One call may take so long. */
  seconds: number;
  /** The unit is bytes. */
  memory: number;
}

function compile(label: string, bytes: Uint8Array): WebAssembly.Module {
  try {
    return new WebAssembly.Module(bytes as BufferSource);
  } catch (error) {
    throw new UserError(`${label} is not a WASM module: ${causeOf(error).replace(/^WebAssembly\.Module\(\): /, "")}`);
  }
}

/** This is a compiled waPC policy, whoever built it. */
export class PolicyModule {
  readonly compiled: WebAssembly.Module;
  /** A trusted module has no limits. */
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

  /** Loads a built-in module by its name, or any module by its path. `seconds` limits each call of the latter. */
  static load(nameOrFile: string, seconds: number = DEFAULT_SECONDS): PolicyModule {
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

  /** A foreign module is one that wardpack did not build. */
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

  /** Gives the JSON of a custom section. */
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
  if (existsSync(file)) return file;
  const names = packModuleNames();
  if (names.length === 0) throw new UserError('the modules are not built; run "npm run build"');
  const hint = suggestion(nameOrFile, names, `; the policies are ${names.join(", ")}`);
  throw new UserError(`unknown policy "${nameOrFile}"${hint}`);
}

export function packModuleNames(): string[] {
  return readdirSync(packFolder)
    .filter((file) => file.endsWith(".wasm"))
    .map((file) => file.slice(0, -".wasm".length))
    .sort();
}
