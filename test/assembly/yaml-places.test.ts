import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { convertDocument } from "../../host/document/yaml/to-json.ts";
import { packageRoot } from "../../host/installation.ts";
import { checkedObjects } from "../../host/model/checker.ts";
import type { Span } from "../../host/model/records.ts";
import { buildModule } from "../../host/pack/compiler/build.ts";
import { readRule } from "../../host/pack/compiler/pack.ts";
import { Checker } from "../../host/runtime/checker.ts";
import { PolicyModule } from "../../host/runtime/module.ts";
import { missingShared } from "../support/shared.ts";
import { describeUnless } from "../support/skip.ts";
import { corpusFiles, suiteTexts } from "../support/yaml-corpus.ts";
import { YAML_TEXTS } from "../support/yaml-texts.ts";

const HEAD = "apiVersion: a/v1\nkind: A\n";

let probe: Checker;

beforeAll(async () => {
  const rules = [readRule(packageRoot, "test/fixtures/probe/every-node.ts")];
  const policy = { name: "probe", description: "Reports every node", rules, settings: {}, apiGroups: [] };
  probe = new Checker(new PolicyModule("probe", await buildModule(packageRoot, policy, "draft")));
});

/** Each node's pointer and span. */
function places(bytes: Buffer, toFile = (span: Span) => span): string[] {
  probe.begin("{}", "{}");
  probe.add(0, bytes);
  const findings = [...checkedObjects(probe)].flatMap(({ findings }) => findings);
  return findings.map(({ path, span }) => `${path} ${Object.values(toFile(span))}`);
}

/** Gives the number of places that were compared. */
function expectSamePlaces(texts: (string | Buffer)[]): number {
  let count = 0;
  for (const bytes of texts.map((text) => Buffer.from(text))) {
    for (const { span } of probe.toJson(bytes).filter(({ status }) => status === "read")) {
      const document = bytes.subarray(span.start, span.end);
      const converted = convertDocument(document);
      if ("error" in converted) throw new Error(`${converted.error}: ${document}`);
      const [fast, slow] = [places(document), places(converted.json, converted.toFile)];
      if (fast.join() !== slow.join()) expect(slow, JSON.stringify(document.toString())).toEqual(fast);
      count += fast.length;
    }
  }
  return count;
}

describe("where a finding is", () => {
  it("is at a scalar itself, and else at the key", () => {
    expect(places(Buffer.from(`${HEAD}é: "b"\nc:\n- d: ~\n`)).slice(2)).toEqual([
      "/c 33,34",
      "/c/0 38,39",
      "/c/0/d 38,39",
      "/c/0/not-there 38,39",
      "/kind 23,24",
      "/not-there 0,10",
      "/é 29,32",
    ]);
  });

  it.each(Object.entries(YAML_TEXTS))("is the same with both readers, in %s texts", (_, source) => {
    const texts = fc.sample(source, { seed: 2, numRuns: 1500, unbiased: true });
    expect(expectSamePlaces(texts.map((text) => HEAD + text))).toBeGreaterThan(1000);
  });
});

describeUnless([missingShared], "where a finding is, in what others wrote", () => {
  it("is the same with both readers", () => {
    const nested = suiteTexts().map((text) => `${HEAD}v:\n${text.replace(/^(?=.)/gm, " ")}`);
    expect(expectSamePlaces([...corpusFiles("manifests"), ...nested])).toBeGreaterThan(20_000);
  });
});
