import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { blockStartOf } from "../../../host/document/block-starts.ts";
import { SourceNode } from "../../../host/document/node.ts";
import { parseDocuments } from "../../../host/document/parse.ts";
import { spanOf } from "../../../host/document/positions.ts";
import { SourceText } from "../../../host/model/source-text.ts";
import { checker } from "../../support/yaml-readers.ts";
import { YAML_TEXTS } from "../../support/yaml-texts.ts";
import { FORMS } from "./yaml-forms.ts";

function nodesBelow(node: SourceNode): SourceNode[] {
  const keys = typeof node.value === "object" ? Object.keys(node.value ?? {}) : [];
  return [node, ...keys.flatMap((key) => nodesBelow(node.get(key)))];
}

/** Holds every answer to the parser's, and gives the share of the questions that got one. */
async function answeredIn(texts: string[]) {
  let [asked, answered] = [0, 0];
  for (const written of texts) {
    const text = new SourceText("a.yaml", Buffer.from(written));
    for (const { value, span } of (await parseDocuments(checker, text.bytes)).documents) {
      for (const node of nodesBelow(new SourceNode({ path: "a.yaml", text, value, at: span }))) {
        for (const wantsKey of [false, true]) {
          const start = blockStartOf(node, wantsKey);
          asked++;
          if (start === undefined) continue;
          answered++;
          const expected = spanOf(node, wantsKey)?.start;
          if (start !== expected) expect(start, JSON.stringify([written, node.keys, wantsKey])).toBe(expected);
        }
      }
    }
  }
  return answered / asked;
}

describe("the start of a node, told from the indentation", () => {
  it("is found for every node of a usual manifest", async () => {
    const text = `# é\n---\nkind: Pod # a: b\n"metadata":\n\n  name: &name web\nspec:\n  containers:\n  - name: app\n    args:
      - |\n        name: x\n      # - y\n      - 'a\n        b'\n    env: []\n    tty:\n  -\n    name: b\n---\nkind: Job`;
    expect(await answeredIn([text, text.replaceAll("\n", "\r\n")])).toBe(1);
  });

  it("is the parser's, or else left to it", async () => {
    const misleading = [
      'a: "x\nb: 1"\nb: 2\n',
      "a: [x,\nb: 1]\nb: 2\n",
      "a: 1\nb: 2\na: 3\n",
      "a: &a {b: 1}\nc:\n  b: 2\n  <<: *a\n",
      "a: &a 1\nb: *a\nc: !!str 2\nd:\n- &e e: 1\n  f: 2\n",
    ];
    const generated = Object.values(YAML_TEXTS).flatMap((texts) => fc.sample(texts, { seed: 26, numRuns: 500 }));
    const forms = Object.values(FORMS).flatMap((each) => each.map(([text]) => text));
    expect(await answeredIn([...misleading, ...forms, ...generated])).toBeGreaterThan(0.1);
  });
});
