/** The share of real documents that the fast YAML reader takes, and its speed from bytes to objects ready to check. */
import { missingShared } from "../test/support/shared.ts";
import { corpusFiles } from "../test/support/yaml-corpus.ts";
import { checker, compareReaders } from "../test/support/yaml-readers.ts";

const WARM_UP_SAMPLES = 3;
const SAMPLES = 9;
const PASSES_A_SAMPLE = 20;

/** In CPU time, which other work on the machine disturbs less than the clock. */
function megabytesASecond(files: Buffer[], size: number): number {
  const before = process.cpuUsage();
  for (let pass = 0; pass < PASSES_A_SAMPLE; pass++) {
    checker.begin("{}", "{}");
    for (const [id, bytes] of files.entries()) checker.add(id, bytes);
  }
  const { user, system } = process.cpuUsage(before);
  return (size * PASSES_A_SAMPLE) / (user + system);
}

function measure(files: Buffer[]): Record<string, number> {
  const size = files.reduce((sum, { length }) => sum + length, 0);
  const samples = Array.from({ length: WARM_UP_SAMPLES + SAMPLES }, () => megabytesASecond(files, size));
  const speeds = samples.slice(WARM_UP_SAMPLES).sort((a, b) => a - b);
  const { taken, passedOn, differing } = compareReaders(files);
  return {
    files: files.length,
    MB: Number((size / 1e6).toFixed(1)),
    "well-formed documents": taken + passedOn + differing.length,
    taken,
    differing: differing.length,
    "MB/s": Math.round(speeds[SAMPLES >> 1] as number),
  };
}

if (missingShared) throw new Error(missingShared);
console.table({ manifests: measure(corpusFiles("manifests")), crds: measure(corpusFiles("crds")) });
