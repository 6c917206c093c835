/** This runs the steps of a build, and skips each whose inputs and outputs are what they were after its last run. */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";

export interface Step {
  name: string;
  /** Inputs and outputs are files, folders or globs, and one that starts with "!" leaves files out. */
  inputs: string[];
  outputs: string[];
  run(): unknown;
}

function digestOf(root: string, patterns: string[]): string {
  const hash = createHash("sha256");
  for (const file of globSync(patterns, { cwd: root }).sort()) {
    const bytes = readFileSync(join(root, file));
    hash.update(`${file}\0${bytes.length}\0`).update(bytes);
  }
  return hash.digest("hex");
}

export async function runSteps(root: string, steps: Step[]): Promise<void> {
  const folder = join(root, ".wardpack/cache");
  mkdirSync(folder, { recursive: true });
  for (const { name, inputs, outputs, run } of steps) {
    const file = join(folder, `${name}.step`);
    // The inputs are hashed first, so that the next build notices a file that is saved during this one.
    const before = `${process.version} ${process.platform} ${process.arch} ${digestOf(root, inputs)}`;
    const record = (): string => `${before} ${digestOf(root, outputs)}\n`;
    if (existsSync(file) && readFileSync(file, "utf8") === record()) continue;
    await run();
    writeFileSync(file, record());
  }
}
