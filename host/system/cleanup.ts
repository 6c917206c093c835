/** Removes temporary files and ends child programs when a signal ends the process, which runs no `finally`. */

import type { ChildProcess } from "node:child_process";
import { mkdtempSync, rm, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { orElse } from "../util/errors.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const cleanups = new Set<() => void>();
/** The listeners are there only while this is above 0, since they belong to the process of the library's caller. */
let holders = 0;

function cleanUp(): void {
  // A program is ended before the folder that it works in is removed, and one failure does not stop the rest.
  for (const cleanup of [...cleanups].reverse()) orElse(cleanup, undefined);
  cleanups.clear();
}

function stopListening(): void {
  for (const signal of SIGNALS) process.off(signal, interrupt);
  process.off("exit", cleanUp);
}

function interrupt(signal: NodeJS.Signals): void {
  cleanUp();
  stopListening();
  // A caller that listens too decides for itself whether to end.
  if (process.listenerCount(signal) > 0) return;
  process.kill(process.pid, signal);
  // The first process of a container outlives its own signal.
  process.exit(128 + constants.signals[signal]);
}

/** Runs `cleanup` if the process is ended before the function that this gives is called. */
export function onInterrupt(cleanup: () => void): () => Promise<void> {
  if (!process.listeners("exit").includes(cleanUp)) {
    for (const signal of SIGNALS) process.prependListener(signal, interrupt);
    process.on("exit", cleanUp);
  }
  holders++;
  cleanups.add(cleanup);
  return async () => {
    cleanups.delete(cleanup);
    // A signal that came during synchronous work would be lost with its listener. Two turns have a poll between them.
    await nextTurn();
    await nextTurn();
    if (--holders === 0) stopListening();
  };
}

export function killOnInterrupt(child: ChildProcess): void {
  const release = onInterrupt(() => child.kill("SIGKILL"));
  child.once("close", release);
}

export interface Temporary {
  path: string;
  /** The path is gone at once. The promise is kept when signals take effect without delay again. */
  remove(): Promise<void>;
  /** Removes it while other work goes on. The process does not end before that. */
  removeMeanwhile(): void;
}

/** `make` creates a file or a folder, and gives its path. */
export function temporary(make: () => string): Temporary {
  let path: string | undefined;
  const discard = (): void => {
    if (path !== undefined) rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  };
  const release = onInterrupt(discard);
  try {
    path = make();
  } catch (error) {
    void release();
    throw error;
  }
  const remove = (): Promise<void> => {
    const released = release();
    discard();
    return released;
  };
  const made = path;
  // After a failure, the end of the process tries again.
  const removeMeanwhile = (): void => rm(made, { recursive: true, force: true }, (error) => error || release());
  return { path, remove, removeMeanwhile };
}

export function temporaryFolder(prefix: string = join(tmpdir(), "wardpack-")): Temporary {
  return temporary(() => mkdtempSync(prefix));
}
