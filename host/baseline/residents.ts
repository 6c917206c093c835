/** Tells a file that has lost an object from one whose object has only lost a finding. */

import type { Reader } from "../model/checker.ts";
import { orElse } from "../util/errors.ts";
import { getOrSet } from "../util/once.ts";
import { readText } from "../workspace/text.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { BaselineEntry } from "./format.ts";

function nameOf({ kind, namespace, name }: BaselineEntry["object"]): string {
  return JSON.stringify([kind, namespace ?? "", name ?? ""]);
}

export class Residents {
  readonly #byFile = new Map<string, Set<string> | undefined>();
  #reader: Reader | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly newReader: () => Reader,
  ) {}

  /** This is false where that cannot be told, as in a template. */
  lacks(path: string, object: BaselineEntry["object"]): boolean {
    return getOrSet(this.#byFile, path, () => this.#namesIn(path))?.has(nameOf(object)) === false;
  }

  #namesIn(path: string): Set<string> | undefined {
    const bytes = orElse(() => readText(this.workspace, path), undefined);
    if (!bytes) return undefined;
    this.#reader ??= this.newReader();
    this.#reader.begin("{}", "{}");
    const { remarks } = this.#reader.add(0, bytes);
    if (remarks.some(({ status }) => status !== "read" && status !== "other")) return undefined;
    return new Set(this.#reader.objects(0).map(({ object }) => nameOf(object)));
  }
}
