/** Keeps every test, and every command that a test starts, away from the user's cache. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function setup() {
  const folder = mkdtempSync(join(tmpdir(), "wardpack-cache-"));
  process.env.WARDPACK_CACHE = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
