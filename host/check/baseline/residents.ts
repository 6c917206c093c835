/** Tells a file that has lost an object from one whose object has only lost a finding. */
import { readInput } from "../../input/read.ts";
import { Checker } from "../../runtime/checker.ts";
import type { PolicyModule } from "../../runtime/module.ts";
import type { Entry } from "./format.ts";

function nameOf({ kind, namespace, name }: Entry["object"]): string {
  return JSON.stringify([kind, namespace ?? "", name ?? ""]);
}

export class Residents {
  readonly #byFile = new Map<string, Set<string> | undefined>();
  #checker: Checker | undefined;

  constructor(private readonly module: PolicyModule) {}

  /** False where that cannot be told, as in a template. */
  lacks(path: string, object: Entry["object"]): boolean {
    if (!this.#byFile.has(path)) this.#byFile.set(path, this.#namesIn(path));
    return this.#byFile.get(path)?.has(nameOf(object)) === false;
  }

  #namesIn(path: string): Set<string> | undefined {
    let bytes: Buffer;
    try {
      bytes = readInput(path);
    } catch {
      return undefined;
    }
    this.#checker ??= new Checker(this.module);
    this.#checker.begin("{}", "{}");
    const { remarks } = this.#checker.add(0, bytes);
    if (remarks.some(({ status }) => status !== "read" && status !== "other")) return undefined;
    return new Set(this.#checker.objects(0).map(({ object }) => nameOf(object)));
  }
}
