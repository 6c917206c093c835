/** Loads a real policy-server on loopback, and fails on a trap, a time-out, a wrong verdict or growing memory. */
import { readFileSync } from "node:fs";
import { Agent } from "node:http";
import { moduleFile, startPolicyServer } from "../test/support/kubewarden.ts";
import { missingPrograms } from "../test/support/programs.ts";
import { ask } from "./admission/client.ts";
import { guestCost, percentile } from "./admission/guest-time.ts";
import { LARGE, type Sample, SMALL } from "./admission/workload.ts";

const REQUESTS = Number(process.argv[2] ?? 100_000);
const CONNECTIONS = 32;
const ONE_LARGE_IN = 500;
const LONGEST_RUN_MS = 10 * 60_000;
const REQUESTS_A_READING = 100;
const GUEST_BUDGET_MS = 1000;
/** Memory is flat if the last quarter's median is within this of the second's. The first warms the allocator. */
const MOST_GROWTH = 1.1;

interface Run {
  sent: number;
  seconds: number;
  latencies: Map<Sample, number[]>;
  /** How often each sample went wrong in each way. */
  faults: Map<string, number>;
  residentMib: number[];
}

function sampleAt(index: number): Sample {
  const isLarge = index % ONE_LARGE_IN === 0;
  return (isLarge ? LARGE[(index / ONE_LARGE_IN) % LARGE.length] : SMALL[index % SMALL.length]) as Sample;
}

function residentMib(pid: number | undefined): number {
  return Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

async function load(port: number, pid: number | undefined): Promise<Run> {
  const latencies = new Map([...SMALL, ...LARGE].map((sample) => [sample, [] as number[]]));
  const run: Run = { sent: 0, seconds: 0, latencies, faults: new Map(), residentMib: [] };
  const start = performance.now();
  const keepAsking = async (): Promise<void> => {
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    while (run.sent < REQUESTS && performance.now() - start < LONGEST_RUN_MS) {
      const index = run.sent++;
      const [sample, asked] = [sampleAt(index), performance.now()];
      const outcome = await ask(agent, port, sample, `request-${index}`);
      latencies.get(sample)?.push(performance.now() - asked);
      const fault = `${outcome}: ${sample.name}`;
      if (outcome !== "right") run.faults.set(fault, (run.faults.get(fault) ?? 0) + 1);
      if (index % REQUESTS_A_READING === 0) run.residentMib.push(residentMib(pid));
    }
    agent.destroy();
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, keepAsking));
  return { ...run, seconds: (performance.now() - start) / 1000 };
}

function reportLarge({ latencies }: Run): string[] {
  const rows = LARGE.map((sample) => {
    const [{ milliseconds, mebibytes }, times] = [guestCost(sample), latencies.get(sample) ?? []];
    return {
      object: sample.name,
      "request KiB": Math.round(sample.fields.length / 1024),
      sent: times.length,
      "guest CPU ms": Math.round(milliseconds),
      "guest MiB": Math.round(mebibytes),
      "median ms": Math.round(percentile(times, 0.5)),
      "slowest ms": Math.round(percentile(times, 1)),
    };
  });
  console.table(rows);
  return rows.filter((row) => row["guest CPU ms"] > GUEST_BUDGET_MS).map((row) => `over the budget: ${row.object}`);
}

function reportRequests({ sent, seconds, latencies, faults }: Run): string[] {
  const small = SMALL.flatMap((sample) => latencies.get(sample) ?? []);
  console.log(`${sent} requests from ${CONNECTIONS} connections in ${seconds.toFixed(0)} s`);
  console.log(`${(sent / seconds).toFixed(0)} a second`);
  console.log(
    `small ones: median ${percentile(small, 0.5).toFixed(0)} ms, p99 ${percentile(small, 0.99).toFixed(0)} ms`,
  );
  const failures = [...faults].map(([fault, count]) => `${fault} (${count} times)`);
  return sent < REQUESTS ? [...failures, `the time was up after ${sent} of ${REQUESTS} requests`] : failures;
}

function reportMemory({ residentMib: readings }: Run): string[] {
  const quarter = (index: number) => readings.slice((readings.length * index) / 4, (readings.length * (index + 1)) / 4);
  const medians = [0, 1, 2, 3].map((index) => percentile(quarter(index), 0.5));
  const shown = medians.map(Math.round).join(", ");
  console.log(`resident MiB: median by quarter ${shown}; highest ${Math.round(percentile(readings, 1))}`);
  const [, second = 0, , last = 0] = medians;
  return last <= second * MOST_GROWTH ? [] : ["the server's memory grew"];
}

function obstacle(): string | undefined {
  const fewest = ONE_LARGE_IN * LARGE.length;
  if (!Number.isInteger(REQUESTS) || REQUESTS < fewest) return `give a number of requests, at least ${fewest}`;
  return process.platform === "linux" ? missingPrograms("policy-server") : "reading the server's memory needs Linux";
}

if (obstacle()) {
  console.error(obstacle());
  process.exit(2);
}
const policies = Object.fromEntries([...SMALL, ...LARGE].map(({ policy }) => [policy, { module: moduleFile(policy) }]));
const server = await startPolicyServer(policies, ["--log-level=warn"]);
const run = await load(server.port as number, server.pid).finally(server.stop);
const failures = [...reportRequests(run), ...reportMemory(run), ...reportLarge(run)];
console.log(failures.join("\n") || "no trap, time-out or wrong verdict, and the memory is flat");
process.exitCode = failures.length > 0 ? 1 : 0;
