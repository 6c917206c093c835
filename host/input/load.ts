/** From paths to objects, by the same search, configuration and rendering as `check`. */
import { resolve } from "node:path";
import type { Arguments } from "../cli/command.ts";
import { findConfig, loadConfig } from "../config/config.ts";
import type { Checker } from "../runtime/checker.ts";
import { gatherInput } from "./gather-input.ts";
import { type InputObject, readObjects } from "./objects.ts";

/** `unread` are files to pass over. */
export async function loadObjects(
  paths: string[],
  given: Arguments,
  checker: Checker,
  unread: string[] = [],
): Promise<InputObject[]> {
  const config = await loadConfig(given.get("config") ?? findConfig(paths), checker);
  const { sets, errors } = await gatherInput(paths, given, config, checker.module);
  const passedOver = new Set(unread.map((file) => resolve(file)));
  return readObjects(
    checker,
    sets.flat().filter(({ file }) => !passedOver.has(resolve(file))),
    errors,
  );
}
