/** test/host/pack/own/module.test.ts also builds the module's sources, which were written against that release's SDK. */
import { describe, expect, it } from "vitest";
import { packageRoot } from "../../host/installation.ts";
import recorded from "../fixtures/project-1/results.json";
import { resultOf, USE_NAMES } from "./uses.ts";

describe("a configuration, a baseline and a module that were made with the first release", () => {
  it.each(USE_NAMES)("give its results in %s", async (use) => {
    expect(await resultOf(use, packageRoot)).toEqual(recorded[use]);
  });
});
