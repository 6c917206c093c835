/** Reads the stacks once, or until all of them are healthy. */

import { setTimeout as sleep } from "node:timers/promises";
import { printNote } from "../../report/output.ts";
import { Progress } from "../../report/progress.ts";
import { standardError } from "../../report/streams.ts";
import { ClusterClient, type ConnectOptions, connect } from "../client/client.ts";
import { formatDuration } from "../client/duration.ts";
import { asClusterError } from "../client/failure.ts";
import type { Scope } from "../client/scope.ts";
import { type StatusResult, summaryText } from "./report.ts";
import { failedSnapshot, type Snapshot, takeSnapshot } from "./snapshot.ts";
import { overallSummary } from "./stack.ts";

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 5000;

export interface StatusQuery {
  selectors: string[];
  scope: Scope;
  /** A value of 0 means that the cluster is read once. */
  waitMs: number;
}

function isHealthy({ stacks }: Snapshot): boolean {
  return overallSummary(stacks).health === "healthy";
}

/** A failure does not end the wait: a pod may crash until its database is up. */
async function untilHealthy(
  first: Snapshot,
  again: () => Promise<Snapshot>,
  deadline: AbortSignal,
  progress: Progress,
): Promise<Snapshot> {
  let last = first;
  let said = "";
  let pause = FIRST_PAUSE_MS;
  const started = Date.now();
  const describe = (): string => `waiting for ${Math.round((Date.now() - started) / 1000)}s: ${said}`;
  const ticker = setInterval(() => progress.show(describe), 250).unref();
  while (!isHealthy(last) && !deadline.aborted) {
    const state = last.stacks.map(summaryText).join("; ");
    // A log cannot be redrawn, so it gets a line for each change.
    if (state !== said && !standardError.isTTY) printNote(`waiting: ${state}`);
    said = state;
    await sleep(pause, undefined, { signal: deadline }).catch(() => {});
    pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS);
    const next = await again();
    // A snapshot that the deadline cut short knows less than the one before.
    if (!deadline.aborted) last = next;
  }
  clearInterval(ticker);
  return last;
}

export async function observe(query: StatusQuery, options: ConnectOptions): Promise<StatusResult> {
  const { selectors, scope, waitMs } = query;
  const deadline = waitMs > 0 ? AbortSignal.timeout(waitMs) : undefined;
  const client = await connect({ ...options, signal: deadline }).catch(asClusterError);
  if (!(client instanceof ClusterClient))
    return { stacks: failedSnapshot(selectors, client).stacks, timedOut: deadline?.aborted ?? false };

  const progress = new Progress(standardError);
  let step = "asking which kinds the cluster serves";
  const ticker = setInterval(() => progress.show(() => step), 250).unref();
  try {
    let result = await takeSnapshot(client, selectors, scope, (done, total) => {
      step = `read ${done} of ${total} lists`;
    });
    clearInterval(ticker);
    progress.clear();
    for (const note of result.notes) printNote(note);
    if (deadline)
      result = await untilHealthy(result, () => takeSnapshot(client, selectors, scope, () => {}), deadline, progress);
    progress.clear();
    const timedOut = deadline !== undefined && !isHealthy(result);
    if (timedOut) printNote(`gave up after ${formatDuration(waitMs)}; --timeout allows longer`);
    return { stacks: result.stacks, cluster: client, timedOut };
  } finally {
    client.close();
  }
}
