/** This file writes the licences of the packages in a bundle beside it. */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

function licenceOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file`);
  const texts = files.sort().map((file) => readFileSync(join(folder, file), "utf8").trim());
  return `${name} ${version} (${license})\n\n${texts.join("\n\n")}\n`;
}

/** Each `x.cjs` that holds any package's code gets an `x.LICENSE`. */
export function writeLicences({ outputs }: Metafile): void {
  for (const [bundle, { inputs }] of Object.entries(outputs)) {
    const used = Object.keys(inputs).filter((path) => inputs[path]?.bytesInOutput);
    const folders = new Set(used.flatMap((path) => PACKAGE_FOLDER.exec(path) ?? []));
    const licences = [...folders].map(licenceOf).sort();
    if (licences.length > 0)
      writeFileSync(bundle.replace(/\.cjs$/, ".LICENSE"), licences.join(`\n${"-".repeat(80)}\n\n`));
  }
}
