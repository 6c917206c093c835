import { errorCode } from "../util/errors.ts";

const PAUSE_MS = 2;

/** Reads or writes as if blocking, although another process has made the pipe non-blocking. */
export function untilReady<T>(transfer: () => T): T {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
}
