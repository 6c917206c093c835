import { setTimeout as sleep } from "node:timers/promises";
import { RETRY_PAUSES_MS } from "./limits.ts";

export async function withRetries<T>(
  attempt: (isLast: boolean) => Promise<T>,
  mayPass: (error: unknown) => boolean,
): Promise<T> {
  for (const pause of RETRY_PAUSES_MS) {
    try {
      return await attempt(false);
    } catch (error) {
      if (!mayPass(error)) throw error;
      await sleep(pause);
    }
  }
  return attempt(true);
}
