/** Whether the time to check linked objects grows in step with their number. Exits with 1 if it does not. */
import { checkedObjects } from "../host/model/checker.ts";
import { Checker } from "../host/runtime/checker.ts";
import { PolicyModule } from "../host/runtime/module.ts";
import { LINKED, linkedFiles, SHARED_LABEL, type Shape } from "./linked-objects.ts";

const FEW = 5_000;
const MANY = 50_000;
const HIGHEST_RATIO = 12;
const SAMPLES = 3;

const SHAPES: Record<string, Shape> = {
  linked: LINKED,
  "selectors are the shared label": { ...LINKED, selector: () => SHARED_LABEL },
  "selectors are {}": { ...LINKED, selector: () => ({}) },
  "selectors match nothing": { ...LINKED, selector: () => ({ ...SHARED_LABEL, app: "none" }) },
  "no namespaces": { ...LINKED, namespace: undefined },
  "one name": { ...LINKED, objectName: () => "app" },
};

const module = PolicyModule.load("all");
const everyRule = module.catalogue.rules.map(({ name }) => name);
const SELECTIONS = { default: {}, all: { select: everyRule } };

/** In CPU time, which other work on the machine disturbs less than the clock. */
function millisecondsToCheck(files: Buffer[], options: object): number {
  const checker = new Checker(module);
  const before = process.cpuUsage();
  checker.begin("{}", JSON.stringify(options));
  for (const [id, bytes] of files.entries()) checker.add(id, bytes);
  for (const _object of checkedObjects(checker));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function filesOf(objects: number, shape: Shape): Buffer[] {
  return linkedFiles(objects, shape).map(({ text }) => Buffer.from(text));
}

/** Ten small runs and one large one take about as long, so a busy spell weighs on both alike. */
function sample(fewFiles: Buffer[], manyFiles: Buffer[], options: object): { few: number; many: number } {
  const repeats = MANY / FEW;
  let few = 0;
  for (let run = 0; run < repeats; run++) few += millisecondsToCheck(fewFiles, options) / repeats;
  return { few, many: millisecondsToCheck(manyFiles, options) };
}

function medianSample(shape: Shape, options: object): { few: number; many: number } {
  const [fewFiles, manyFiles] = [filesOf(FEW, shape), filesOf(MANY, shape)];
  const samples = Array.from({ length: SAMPLES }, () => sample(fewFiles, manyFiles, options));
  return samples.sort((a, b) => a.many / a.few - b.many / b.few)[SAMPLES >> 1] as { few: number; many: number };
}

// Time spent compiling would be added to the small runs, and flatter the ratio.
millisecondsToCheck(filesOf(MANY, LINKED), SELECTIONS.all);

const rows = Object.entries(SHAPES).flatMap(([shape, written]) =>
  Object.entries(SELECTIONS).map(([rules, options]) => {
    const { few, many } = medianSample(written, options);
    const ratio = Number((many / few).toFixed(1));
    return { shape, rules, [`ms for ${FEW}`]: Math.round(few), [`ms for ${MANY}`]: Math.round(many), ratio };
  }),
);
console.table(rows);
if (rows.some(({ ratio }) => ratio > HIGHEST_RATIO)) process.exitCode = 1;
