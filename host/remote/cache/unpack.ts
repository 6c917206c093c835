/** Checks a download, and unpacks it. */

import { createHash } from "node:crypto";
import { ArchiveTooLarge, chartFilesIn, filesIn } from "../../system/archive.ts";
import { causeOf } from "../../util/errors.ts";
import { FetchFailure } from "../address/failure.ts";
import { writeFiles } from "./cache.ts";

export const DIGEST = /^(sha256:[\da-f]{64}|sha384:[\da-f]{96}|sha512:[\da-f]{128})$/;

/** `digest` matches DIGEST. */
export function requireDigest(bytes: Buffer, digest: string): void {
  const [algorithm = "", hex] = digest.split(":");
  if (createHash(algorithm).update(bytes).digest("hex") !== hex)
    throw new FetchFailure("damaged", `what was sent does not have the digest ${digest}`);
}

function read(archive: Buffer, reader: typeof filesIn): Map<string, Buffer> {
  try {
    return reader(archive);
  } catch (error) {
    throw new FetchFailure(error instanceof ArchiveTooLarge ? "too-large" : "damaged", causeOf(error));
  }
}

export function unpackSource(archive: Buffer, folder: string): void {
  writeFiles(folder, read(archive, filesIn));
}

export function unpackChart(archive: Buffer, folder: string): void {
  const files = read(archive, chartFilesIn);
  if (!files.has("Chart.yaml")) throw new FetchFailure("damaged", "its archive has no Chart.yaml");
  // Helm applies this to a folder and not to an archive, whose files all count.
  files.delete(".helmignore");
  writeFiles(folder, files);
}

/** Nothing says what a user's own archive holds, so it is a chart if it looks like one. */
export function unpackArchive(archive: Buffer, folder: string): void {
  const paths = [...read(archive, filesIn).keys()];
  const top = paths.find((path) => /^[^/]+\/Chart\.yaml$/.test(path))?.replace(/[^/]+$/, "");
  (top && paths.every((path) => path.startsWith(top)) ? unpackChart : unpackSource)(archive, folder);
}
