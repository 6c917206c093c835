import { UserError } from "../../util/errors.ts";
import type { Arguments } from "./command.ts";

const LONGEST_SECONDS = 3600;

export function timeoutIn(given: Arguments, otherwise: number): number {
  const seconds = Number(given.get("timeout") ?? otherwise);
  if (seconds > 0 && seconds <= LONGEST_SECONDS) return seconds;
  throw new UserError(
    `--timeout takes a number of seconds, above 0 and up to ${LONGEST_SECONDS}, not "${given.get("timeout")}"`,
  );
}
