/**
 * Compares pod-security at restricted with a module that accepts everything, in turns on one real policy-server.
 *
 *   npm run bench:admission-rate -- [ROUNDS] [MODULE.wasm...]
 */
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { PolicyModule } from "../host/runtime/module.ts";
import { foreignPolicy, replying } from "../test/support/foreign-policy.ts";
import { moduleFile, startPolicyServer } from "../test/support/kubewarden.ts";
import { missingPrograms } from "../test/support/programs.ts";
import { microsecondsOnNewInstance } from "./admission/guest-time.ts";
import { COMPLIANT, type PodReview, VIOLATING } from "./admission/pods.ts";
import { CONNECTIONS, type Exchange, repeat, urlOf } from "./admission/wrk.ts";
import { median } from "./median.ts";

const [rounds = "25", ...given] = process.argv.slice(2);
const SECONDS_A_TURN = 1;
const TARGET = 0.8;
const settings = { podSecurity: { level: "restricted" } };

/** One module on one pod, with a figure for each round. */
interface Contest extends Exchange {
  file: string;
  pod: PodReview;
  rates: number[];
  cpuMicroseconds: number[];
}

function acceptingModule(folder: string): string {
  const metadata = { protocolVersion: "v1", rules: [], mutating: false };
  const file = join(folder, "accept-all.wasm");
  writeFileSync(file, foreignPolicy({ validate: (text) => replying(text, { accepted: true }), metadata }));
  return file;
}

function cpuMicroseconds(pid: number | undefined): number {
  const nanoseconds = (thread: string) =>
    Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"), 10);
  return readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + nanoseconds(thread), 0) / 1000;
}

/** Checks the first reply. wrk then holds every other to the same bytes. */
async function contestOf(port: number, index: number, file: string, pod: PodReview): Promise<Contest> {
  const [policy, request] = [`module-${index}`, JSON.stringify(pod.review)];
  const headers = { "content-type": "application/json" };
  const reply = await (await fetch(urlOf({ port, policy }), { method: "POST", headers, body: request })).text();
  const { allowed, status } = JSON.parse(reply).response;
  const deniedBy = index === 0 ? [] : pod.deniedBy;
  if (allowed !== (deniedBy.length === 0) || deniedBy.some((rule) => !status.message.includes(`${rule}: `)))
    throw new Error(`${file} gives the ${pod.name} pod the wrong verdict: ${reply}`);
  return { port, policy, request, reply, file, pod, rates: [], cpuMicroseconds: [] };
}

async function race(files: string[]): Promise<Contest[][]> {
  const policies = Object.fromEntries(files.map((module, index) => [`module-${index}`, { module, settings }]));
  const { port, pid, stop } = await startPolicyServer(policies, ["--log-level=warn"]);
  try {
    const contestsOn = (pod: PodReview) => files.map((file, index) => contestOf(port as number, index, file, pod));
    const groups = await Promise.all([COMPLIANT, VIOLATING].map((pod) => Promise.all(contestsOn(pod))));
    for (let round = 0; round < Number(rounds); round++) {
      for (const contest of round % 2 === 0 ? groups.flat() : groups.flat().reverse()) {
        const before = cpuMicroseconds(pid);
        const { requests, seconds } = await repeat(contest, SECONDS_A_TURN);
        contest.cpuMicroseconds.push((cpuMicroseconds(pid) - before) / requests);
        contest.rates.push(requests / seconds);
      }
    }
    return groups;
  } finally {
    await stop();
  }
}

/** Round by round, since the machine's speed drifts. */
function medianRatio(values: number[], others: number[]): number {
  return median(values.map((value, round) => value / (others[round] as number)));
}

function rowOf(contest: Contest, accepting: Contest) {
  const payload = JSON.stringify({ request: contest.pod.review.request, settings });
  const module = new PolicyModule(contest.file, readFileSync(contest.file));
  return {
    pod: contest.pod.name,
    module: contest.file.split("/").at(-1),
    "requests a second": Math.round(median(contest.rates)),
    "% of accept-all": Math.round(100 * medianRatio(contest.rates, accepting.rates)),
    "server CPU µs": Math.round(median(contest.cpuMicroseconds)),
    "% by CPU": Math.round(100 * medianRatio(accepting.cpuMicroseconds, contest.cpuMicroseconds)),
    "guest µs": Math.round(microsecondsOnNewInstance(module, payload)),
  };
}

function obstacle(): string | undefined {
  if (!/^[1-9]\d*$/.test(rounds)) return "give a number of rounds, and then any modules to run instead of pod-security";
  return process.platform === "linux" ? missingPrograms("policy-server", "wrk") : "the server's CPU time needs Linux";
}

if (obstacle()) {
  console.error(obstacle());
  process.exit(2);
}
const folder = mkdtempSync(join(tmpdir(), "wardpack-rate-"));
try {
  const measured = given.length > 0 ? given.map((file) => resolve(file)) : [moduleFile("pod-security")];
  const groups = await race([acceptingModule(folder), ...measured]);
  const rows = groups.flatMap((group) => group.map((contest) => rowOf(contest, group[0] as Contest)));
  console.table(rows);
  console.log(
    `medians of ${rounds} turns of ${SECONDS_A_TURN} s, from ${CONNECTIONS} connections; every reply was right`,
  );
  const isMissed = rows.some((row) => row["% of accept-all"] < 100 * TARGET);
  console.log(`the target of ${100 * TARGET}% is ${isMissed ? "missed" : "met"}`);
  process.exitCode = isMissed ? 1 : 0;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
