/**
 * Times the language server on a repository: from an edit to its marks, for a plain manifest and for a HelmRelease, and
 * then its memory over many edits. It reads /proc, and so needs Linux. It exits with 1 if it misses a target.
 */
import { deepStrictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { loadavg } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { parseDocument } from "yaml";
import { Client } from "../test/support/lsp-client.ts";
import { median } from "./median.ts";

const WARM_UP = 20;
const MS_A_TICK = 10;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { edits: { type: "string", default: "5000" }, timed: { type: "string", default: "100" } },
});
const [root, manifest, release, chart] = positionals;
if (!root || !manifest || !release || !chart)
  throw new Error("usage: bench/lsp.ts REPOSITORY MANIFEST RELEASE CHART [--timed N] [--edits N]");

const client = await Client.start(resolve(root));
let count = 0;

/** This counts the programs that the process has waited for too. */
function cpuOf(pid: number | undefined): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").replace(/.*\) /s, "").split(" ");
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) * MS_A_TICK;
}

function residentMegabytes(): number {
  return Math.round(
    Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${client.server.pid}/status`, "utf8"))?.[1]) / 1024,
  );
}

/** The server answers a request for all fixes only once its marks rest on real builds. */
async function confirmed(file: string): Promise<void> {
  await client.actions(file, 0, ["source.fixAll"]);
}

/** Each edit writes an invalid label that no other has, so nothing cached can answer and the mark proves the work. */
function editorOf(file: string, keys: string[]): (waits?: boolean) => Promise<Record<string, number>> {
  const document = parseDocument(client.textOf(file));
  document.setIn([...keys, "labels", "edit"], "LABEL");
  const text = document.toString();
  return async (waits = true) => {
    const label = `-edit${++count}-`;
    const [before, start] = [cpuOf(client.server.pid), performance.now()];
    const marks = await client.edit(file, text.replace("LABEL", label));
    const [shown, cpu] = [performance.now() - start, cpuOf(client.server.pid) - before];
    if (!marks.some((mark) => mark.code && client.marked(file, mark) === label))
      throw new Error(`${label} is not marked: ${JSON.stringify(marks)}`);
    if (waits) await confirmed(file);
    deepStrictEqual(await client.marks(file), marks);
    return { marks: shown, "CPU until the marks": cpu, confirmed: performance.now() - start };
  };
}

/** Gives the median of the first figure. */
async function time(
  name: string,
  pid: number | undefined,
  work: () => Promise<Record<string, number>>,
): Promise<number> {
  for (let round = 0; round < WARM_UP; round++) await work();
  const [rounds, before] = [[] as Record<string, number>[], cpuOf(pid)];
  while (rounds.length < Number(values.timed)) rounds.push(await work());
  const cpu = (cpuOf(pid) - before) / rounds.length;
  console.log(`${name}: CPU ${cpu.toFixed(0)} ms in all, at a load of ${loadavg()[0]?.toFixed(1)}`);
  for (const step of Object.keys(rounds[0] ?? {})) {
    const times = rounds.map((round) => round[step] as number).sort((a, b) => a - b);
    const slow = times[Math.floor(times.length * 0.95)] as number;
    console.log(`  ${step}: median ${median(times).toFixed(0)} ms, 95% within ${slow.toFixed(0)} ms`);
  }
  return median(rounds.map((round) => Object.values(round)[0] as number));
}

async function open(file: string): Promise<void> {
  const [start, before] = [performance.now(), cpuOf(client.server.pid)];
  await client.edit(file);
  const [taken, cpu] = [performance.now() - start, cpuOf(client.server.pid) - before];
  console.log(`opening ${file}: ${taken.toFixed(0)} ms, CPU ${cpu} ms`);
}

const editManifest = editorOf(manifest, ["metadata"]);
await open(manifest);
const ofManifest = await time("an edit of the manifest", client.server.pid, editManifest);

const editRelease = editorOf(release, ["spec", "values", "global"]);
await open(release);
const ofRelease = await time("an edit of the release", client.server.pid, editRelease);
const input = JSON.stringify(parseDocument(client.textOf(release)).toJS().spec.values);
const ofHelm = await time("helm template alone", process.pid, async () => {
  const start = performance.now();
  // Helm would fetch what the schema refers to.
  execFileSync("helm", ["template", "--skip-schema-validation", "--values=-", "bench", chart], { input });
  return { rendered: performance.now() - start };
});

const edits = Number(values.edits);
const sizes: number[] = [];
for (let done = 1; done <= edits; done++) {
  // As in typing, most edits overtake the build of the one before.
  await (done % 100 === 0 ? editRelease() : editManifest(done % 10 === 0));
  if (done % Math.ceil(edits / 10) > 0) continue;
  sizes.push(residentMegabytes());
  console.log(`after ${done} more edits: ${sizes.at(-1)} MB resident`);
}
await client.stop();

const targets = {
  "a manifest within 100 ms": ofManifest <= 100,
  "a release within its rendering and 200 ms": ofRelease <= ofHelm + 200,
  "memory within a tenth of its early size": edits === 0 || median(sizes.slice(-3)) <= 1.1 * median(sizes.slice(0, 3)),
};
for (const [target, isMet] of Object.entries(targets)) if (!isMet) console.log(`missed: ${target}`);
process.exitCode = Object.values(targets).every(Boolean) ? 0 : 1;
