/** Implements the WASI preview 1 that Kubewarden links for policies in Rust or Go. It has no files or environment. */

export const WASI_MODULE = "wasi_snapshot_preview1";

const SUCCESS = 0;
const BAD_DESCRIPTOR = 8;
const INVALID = 28;
const NOT_IMPLEMENTED = 52;

const REAL_TIME = 0;
const CLOCK_EVENT = 0;
const [SUBSCRIPTION_SIZE, EVENT_SIZE] = [48, 32];
/** One instance may print so many bytes. */
const MOST_PRINTED = 2 ** 20;

/** A module may end its `_start` by exiting, which is no failure if the status is 0. */
export class GuestExit extends Error {
  constructor(readonly status: number) {
    super(`the module exited with status ${status}`);
  }
}

type Import = (...values: never[]) => number;

function nanoseconds(clock: number): bigint {
  return clock === REAL_TIME ? BigInt(Date.now()) * 1_000_000n : BigInt(Math.ceil(performance.now() * 1e6));
}

/** Says how long a subscription waits. A subscription to a descriptor fails at once. */
function waitOf(subscription: Buffer): bigint {
  if (subscription[8] !== CLOCK_EVENT) return 0n;
  const isAbsolute = subscription.readUInt16LE(40) & 1;
  return subscription.readBigUInt64LE(24) - (isAbsolute ? nanoseconds(subscription.readUInt32LE(16)) : 0n);
}

export function wasiImports(
  memoryOf: () => WebAssembly.Memory,
  print?: (text: string) => void,
): Record<string, Import> {
  let printable = print ? MOST_PRINTED : 0;
  const memory = (): Buffer<ArrayBuffer> => Buffer.from(memoryOf().buffer);
  const noStrings = (count: number, size: number): number => {
    memory().writeUInt32LE(0, count);
    memory().writeUInt32LE(0, size);
    return SUCCESS;
  };
  const known: Record<string, Import> = {
    args_get: () => SUCCESS,
    args_sizes_get: noStrings,
    environ_get: () => SUCCESS,
    environ_sizes_get: noStrings,
    sched_yield: () => SUCCESS,
    clock_res_get(_clock: number, result: number) {
      memory().writeBigUInt64LE(1_000_000n, result);
      return SUCCESS;
    },
    clock_time_get(clock: number, _precision: bigint, result: number) {
      memory().writeBigUInt64LE(nanoseconds(clock), result);
      return SUCCESS;
    },
    // This is how a module sleeps. The time limit ends the wait as it ends a loop.
    poll_oneoff(subscriptions: number, events: number, count: number, result: number) {
      if (count <= 0) return INVALID;
      const at = (index: number): Buffer =>
        memory().subarray(subscriptions + index * SUBSCRIPTION_SIZE, subscriptions + (index + 1) * SUBSCRIPTION_SIZE);
      let first = at(0);
      for (let index = 1; index < count; index++) if (waitOf(at(index)) < waitOf(first)) first = at(index);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.max(0, Number(waitOf(first)) / 1e6));
      const event = Buffer.alloc(EVENT_SIZE);
      first.copy(event, 0, 0, 8);
      event.writeUInt16LE(first[8] === CLOCK_EVENT ? SUCCESS : BAD_DESCRIPTOR, 8);
      event.writeUInt8(first.readUInt8(8), 10);
      memory().set(event, events);
      memory().writeUInt32LE(1, result);
      return SUCCESS;
    },
    random_get(address: number, size: number) {
      // One call fills 64 KiB at most.
      const wanted = memory().subarray(address, address + size);
      for (let at = 0; at < size; at += 2 ** 16) crypto.getRandomValues(wanted.subarray(at, at + 2 ** 16));
      return SUCCESS;
    },
    fd_write(descriptor: number, vectors: number, count: number, result: number) {
      if (descriptor !== 1 && descriptor !== 2) return BAD_DESCRIPTOR;
      const bytes = memory();
      let written = 0;
      for (let index = 0; index < count; index++) {
        const [start, size] = [bytes.readUInt32LE(vectors + index * 8), bytes.readUInt32LE(vectors + index * 8 + 4)];
        const shown = Math.min(size, printable);
        if (shown > 0) print?.(bytes.toString("utf8", start, start + shown));
        printable -= shown;
        written += size;
      }
      bytes.writeUInt32LE(written >>> 0, result);
      return SUCCESS;
    },
    proc_exit(status: number) {
      throw new GuestExit(status);
    },
  };
  // The module chooses the names, and "constructor" must not get it one of JavaScript's own functions.
  return new Proxy(known, {
    get: (_, name: string) =>
      Object.hasOwn(known, name)
        ? known[name]
        : () => (/^(fd|path|sock)_/.test(name) ? BAD_DESCRIPTOR : NOT_IMPLEMENTED),
  });
}
