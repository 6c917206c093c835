/** Holds the validity rules to the server's recorded verdicts on objects that were written apart from them. */
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { missingShared, shared } from "../support/shared.ts";
import { describeUnless } from "../support/skip.ts";
import { verdictOn } from "./checks.ts";

describeUnless([missingShared], "objects that were written for each check of the API server", () => {
  it("get the verdict that it gave", () => {
    const lines = readFileSync(shared("verdicts/create.jsonl"), "utf8").trim().split("\n");
    const disputed = lines.flatMap((line) => {
      const { name, object, verdict, warnings } = JSON.parse(line);
      const real = verdict === "reject" ? "rejected" : warnings.length > 0 ? "warned" : "accepted";
      const own = verdictOn(object);
      return own.verdict === real ? [] : [`${name}: ${own.verdict} ${own.messages}`];
    });
    expect(lines.length).toBeGreaterThan(400);
    expect(disputed).toEqual([]);
  });
});
