/** Holds the fast YAML reader to the fallback on random texts: `npm run fuzz:yaml -- [SECONDS] [SEED]`. */
import fc from "fast-check";
import { missingShared } from "../test/support/shared.ts";
import { corpusFiles, suiteTexts } from "../test/support/yaml-corpus.ts";
import { compareReaders } from "../test/support/yaml-readers.ts";
import { edited, saved, YAML_TEXTS } from "../test/support/yaml-texts.ts";

const BATCH = 1000;
const LARGEST_ORIGINAL = 2000;

const [seconds = 180, firstSeed = 1] = process.argv.slice(2).map(Number);
const sources = Object.values(YAML_TEXTS);
if (!missingShared) {
  const manifests = corpusFiles("manifests").filter(({ length }) => length <= LARGEST_ORIGINAL);
  for (const originals of [manifests.map(String), suiteTexts()])
    sources.push(saved(edited(fc.constantFrom(...originals))));
}

const total = { texts: 0, taken: 0, passedOn: 0, broken: 0, differing: 0 };
for (let seed = firstSeed; process.uptime() < seconds; seed++) {
  const texts = sources.flatMap((source) => fc.sample(source, { seed, numRuns: BATCH, unbiased: true }));
  const { taken, passedOn, broken, differing } = compareReaders(texts);
  for (const text of differing) console.log(`seed ${seed}: ${JSON.stringify(text)}`);
  total.texts += texts.length;
  total.taken += taken;
  total.passedOn += passedOn;
  total.broken += broken;
  total.differing += differing.length;
}
console.table([total]);
process.exitCode = total.differing > 0 ? 1 : 0;
