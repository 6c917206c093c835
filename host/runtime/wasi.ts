/** The WASI preview 1 that Kubewarden links for policies in Rust or Go: no files, arguments or environment. */
import { printable } from "../report/terminal.ts";

export const WASI_MODULE = "wasi_snapshot_preview1";

const SUCCESS = 0;
const BAD_DESCRIPTOR = 8;
const NOT_IMPLEMENTED = 52;

/** How a module ends its `_start`, which is no failure if the status is 0. */
export class GuestExit extends Error {
  constructor(readonly status: number) {
    super(`the module exited with status ${status}`);
  }
}

type Import = (...values: never[]) => number;

export function wasiImports(names: string[], memoryOf: () => WebAssembly.Memory): Record<string, Import> {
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
    clock_time_get(_clock: number, _precision: bigint, result: number) {
      memory().writeBigUInt64LE(BigInt(Date.now()) * 1_000_000n, result);
      return SUCCESS;
    },
    random_get(address: number, size: number) {
      // One call fills 64 KiB at most.
      const wanted = memory().subarray(address, address + size);
      for (let at = 0; at < size; at += 2 ** 16) crypto.getRandomValues(wanted.subarray(at, at + 2 ** 16));
      return SUCCESS;
    },
    // All of it goes to standard error, since standard output is for the response.
    fd_write(descriptor: number, vectors: number, count: number, result: number) {
      if (descriptor !== 1 && descriptor !== 2) return BAD_DESCRIPTOR;
      const pieces = Array.from({ length: count }, (_, index) => {
        const start = memory().readUInt32LE(vectors + index * 8);
        return memory().subarray(start, start + memory().readUInt32LE(vectors + index * 8 + 4));
      });
      const bytes = Buffer.concat(pieces);
      process.stderr.write(bytes.toString().split("\n").map(printable).join("\n"));
      memory().writeUInt32LE(bytes.length, result);
      return SUCCESS;
    },
    proc_exit(status: number) {
      throw new GuestExit(status);
    },
  };
  const refusal =
    (name: string): Import =>
    () =>
      /^(fd|path|sock)_/.test(name) ? BAD_DESCRIPTOR : NOT_IMPLEMENTED;
  return Object.fromEntries(names.map((name) => [name, known[name] ?? refusal(name)]));
}
