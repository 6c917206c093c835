/** Lists the YAML files of the repository around some files. An ignored or excluded overlay is deployed all the same. */

import { type Dirent, readdirSync, type Stats, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { realPath } from "../../system/disk.ts";
import { isWithin } from "../../util/paths.ts";

/** This many names are read in folders that may be no part of the repository. */
const MOST_GUESSED_ENTRIES = 10_000;
const YAML_NAME = /\.ya?ml$|^Kustomization$/;

function ancestorsOf(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestorsOf(dirname(folder))];
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The overlays of a submodule or a nested clone lie in the checkout around it. */
function checkoutAround(folder: string, commons: string[]): string | undefined {
  const checkouts = ancestorsOf(folder).filter((above) => statOf(join(above, ".git")));
  return checkouts.findLast((checkout) => !commons.includes(checkout)) ?? checkouts[0];
}

export class Search {
  readonly #asked = new Set<string>();
  readonly #entered = new Set<string>();
  readonly #here = realPath(".");
  /** These hold many projects, and are not searched as one. */
  readonly #commons = [homedir(), tmpdir()].map(realPath).flatMap(ancestorsOf);
  #guessedEntries = 0;

  /** Gives only what no earlier call gave. Without .git, the search widens from each folder until it has read enough. */
  around(folders: string[]): string[] {
    const files: string[] = [];
    const guesses: string[] = [];
    for (const folder of folders) {
      if (this.#asked.has(folder)) continue;
      this.#asked.add(folder);
      const checkout = checkoutAround(folder, this.#commons);
      const isHere = isWithin(this.#here, folder);
      const root = checkout ?? (isHere ? this.#here : folder);
      if (!this.#commons.includes(root)) this.#walk(root, files, guesses, false);
      if (!checkout) guesses.push(...ancestorsOf(folder).filter((above) => !this.#commons.includes(above)));
      guesses.push(root);
    }
    for (const guess of guesses) this.#walk(guess, files, guesses, true);
    return files;
  }

  #walk(top: string, files: string[], links: string[], isGuess: boolean): void {
    const folders = [top];
    for (const folder of folders) {
      if (isGuess && this.#guessedEntries > MOST_GUESSED_ENTRIES) return;
      if (this.#entered.has(folder)) continue;
      this.#entered.add(folder);
      for (const entry of entriesOf(folder)) {
        if (isGuess) this.#guessedEntries++;
        if (entry.name === ".git" || entry.name === "node_modules") continue;
        const path = `${folder}/${entry.name}`;
        const type = entry.isSymbolicLink() ? statOf(path) : entry;
        if (entry.isDirectory()) folders.push(join(path));
        else if (type?.isDirectory()) links.push(realPath(path));
        else if (type?.isFile() && YAML_NAME.test(entry.name)) files.push(path);
      }
    }
  }
}
