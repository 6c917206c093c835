/** The files of this checkout that a build may need. */
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const checkout = fileURLToPath(new URL("..", import.meta.url));

const NO_SOURCES = [".git", ".wardpack", "node_modules", "dist", "build"];

/**
 * @param {string} folder
 * @returns {string[]} Paths from the checkout, in order.
 */
export function sourceFiles(folder = "") {
  return readdirSync(join(checkout, folder), { withFileTypes: true })
    .filter(({ name }) => folder !== "" || !NO_SOURCES.includes(name))
    .flatMap((entry) => {
      if (entry.isDirectory()) return sourceFiles(`${folder}${entry.name}/`);
      return entry.isFile() ? [folder + entry.name] : [];
    })
    .sort();
}

/**
 * Names an installation, so that changed sources never run an old one.
 * @returns {string}
 */
export function sourceDigest() {
  const hash = createHash("sha256");
  for (const file of sourceFiles()) {
    const bytes = readFileSync(join(checkout, file));
    hash.update(`${file}\0${bytes.length}\0`).update(bytes);
  }
  return hash.digest("hex").slice(0, 32);
}
