import fc from "fast-check";
import { expect, it } from "vitest";
import { YamlDocument } from "../../../../host/document/yaml/document.ts";
import { plainTree } from "../../../../host/editor/plain-tree.ts";
import { yamlTree } from "../../../../host/editor/yaml-tree.ts";
import { Checker } from "../../../../host/runtime/checker.ts";
import { allModule } from "../../../support/modules.ts";
import { missingShared } from "../../../support/shared.ts";
import { describeUnless } from "../../../support/skip.ts";
import { corpusFiles } from "../../../support/yaml-corpus.ts";
import { edited, YAML_TEXTS } from "../../../support/yaml-texts.ts";

const reader = new Checker(allModule);
const comparable = (tree) =>
  JSON.parse(JSON.stringify(tree, (key, value) => (key === "hasMergeKey" ? value || undefined : value)));

/** Gives how many documents the quick walk took. */
function compare(files: Buffer[]) {
  let taken = 0;
  for (const bytes of files) {
    for (const { status, text: json, span } of reader.toJson(bytes)) {
      const { text } = new YamlDocument(bytes, span);
      const tree = status === "read" ? plainTree(text, JSON.parse(json)) : undefined;
      if (tree) expect(comparable(tree), text).toEqual(comparable({ ...yamlTree(text), isPlain: true }));
      taken += Number(tree !== undefined);
    }
  }
  return taken;
}

const sampled = (texts: fc.Arbitrary<string>) =>
  fc.sample(texts, { seed: 26, numRuns: 500 }).map((text) => Buffer.from(text));

it("gives the parser's tree or none, for generated texts", () => {
  expect(compare(Object.values(YAML_TEXTS).flatMap(sampled))).toBeGreaterThan(30);
});

describeUnless([missingShared], "the corpus", () => {
  it("mostly takes the quick walk, and gets the parser's tree, also after random edits", () => {
    const files = corpusFiles("manifests");
    expect(compare(files)).toBeGreaterThan(700);
    const small = files.filter(({ length }) => length < 1500).map(String);
    expect(compare(sampled(edited(fc.constantFrom(...small))))).toBeGreaterThan(30);
  });
});
