/** Builds a copy of this checkout, and leaves only what it takes to run. */
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { checkout, sourceFiles } from "./sources.mjs";

const STEPS = [
  "npm ci --include=dev --ignore-scripts --prefer-offline --no-audit --no-fund",
  "npm run build",
  "npm prune --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund",
];

/**
 * `target` appears whole or not at all, so a killed run or a second one at the same time does no harm.
 * @param {string} target
 */
export function install(target) {
  mkdirSync(dirname(target), { recursive: true });
  const copy = mkdtempSync(`${target}-`);
  try {
    for (const file of sourceFiles()) cpSync(join(checkout, file), join(copy, file));
    for (const step of STEPS) {
      // On Windows only a shell can start npm.
      const { status, stdout, stderr } = spawnSync(step, { cwd: copy, shell: true, maxBuffer: 2 ** 26 });
      if (status !== 0) throw new Error(`"${step}" failed:\n${stdout}${stderr}`);
    }
    // A cache may lie in the project, whose checks and commits should not take wardpack's own samples.
    writeFileSync(join(copy, ".gitignore"), "*\n");
    renameSync(copy, target);
  } catch (error) {
    if (!existsSync(target)) throw error;
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}
