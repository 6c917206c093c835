/** Checkouts with a history, and what `check --base` says of a change to them. */
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { checkoutWith, verdictOn } from "./gitops.ts";
import type { Files } from "./rendering.ts";

/** A file whose text is null is deleted. */
export type Edits = Record<string, string | null>;

export function git(folder: string, ...args: string[]) {
  const settings = [
    "user.name=test",
    "user.email=test@example.com",
    "commit.gpgsign=false",
    "protocol.file.allow=always",
  ];
  return execFileSync("git", ["-C", folder, ...settings.flatMap((each) => ["-c", each]), ...args], {
    encoding: "utf8",
    stdio: "pipe",
  }).trim();
}

export function edit(folder: string, edits: Edits) {
  for (const [name, text] of Object.entries(edits)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (text === null) rmSync(path, { recursive: true });
    else writeFileSync(path, text);
  }
  return folder;
}

export function commit(folder: string, edits: Edits = {}) {
  git(edit(folder, edits), "add", "--all");
  git(folder, "commit", "--quiet", "--allow-empty", "--message", "A change");
  return folder;
}

/** The files are committed, and the edits are left in the working tree. */
export function changed(files: Files, edits: Edits) {
  return edit(commit(checkoutWith(files)), edits);
}

export function verdictOnChange(files: Files, edits: Edits, args: string[] = []) {
  return verdictOn(changed(files, edits), ["--base", "HEAD", ...args]);
}

/** Gives the objects as `+Kind name`, `~Kind name` and `-Kind name`. */
export function changesIn({ changes }) {
  const listed = (sign: string, list) => list.map(({ object }) => `${sign}${object.kind} ${object.name}`);
  return [...listed("+", changes.added), ...listed("~", changes.changed), ...listed("-", changes.removed)];
}

/** A Deployment of rendering.ts, with another label in its selector and its pods. */
export function reselected(text: string, label = "other") {
  return text.replaceAll(/\bapp: [^}\n]+/g, `app: ${label}`);
}
