/** Random patches on random documents, held to the `rfc6902` package and to `yaml`'s own lexer. */
import fc from "fast-check";
import { applyPatch } from "rfc6902";
import { expect, it } from "vitest";
import { Document, isPair, isScalar, Lexer, visit } from "yaml";
import { EditableDocument } from "../../../../host/editor/document.ts";
import { EditableFile } from "../../../../host/editor/file.ts";
import { Obstacle, orObstacle } from "../../../../host/editor/obstacle.ts";
import { operationsOf } from "../../../../host/editor/patch.ts";
import { isMap } from "../../../../host/util/values.ts";
import { checker, valuesOf } from "../../../support/yaml-readers.ts";
import { awkwardMap, awkwardString, edited, saved, YAML_TEXTS } from "../../../support/yaml-texts.ts";
import { add, move, remove, replace, revised } from "./editing.ts";

const OPTIONS = { seed: Number(process.env.SEED ?? 20_270_102), numRuns: Number(process.env.PROPERTY_RUNS ?? 600) };

const key = fc.constantFrom("a", "b", "name", "a/b", "x~y", "é", "two words");
const scalar = fc.constantFrom("web", "1.10", "yes", "", "a # b", "one\ntwo\n", "kept\n\n", 80, true, null);
const { value, map } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 4 }, scalar, fc.array(tie("value"), { maxLength: 3 }), tie("map"), tie("map")),
  map: fc.dictionary(key, tie("value"), { maxKeys: 4, noNullPrototype: true }),
}));
const root = fc.tuple(map, value).map(([inner, last]) => ({ fixed: 1, spec: inner, last }));
const choices = fc.infiniteStream(fc.noBias(fc.nat(99)));

const layout = fc.record({
  defaultStringType: fc.constantFrom("PLAIN", "PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE"),
  defaultKeyType: fc.constantFrom("PLAIN", "PLAIN", "QUOTE_DOUBLE"),
  indent: fc.integer({ min: 2, max: 4 }),
  indentSeq: fc.boolean(),
  lineWidth: fc.constantFrom(0, 30),
  minContentWidth: fc.constant(5),
  flowCollectionPadding: fc.boolean(),
  nullStr: fc.constantFrom("null", "~", ""),
});

const commented = fc.tuple(root, layout, choices).map(([data, options, dice]) => {
  const document = new Document(data, { aliasDuplicateObjects: false, version: "1.1" });
  const happens = (percent) => dice.next().value >= 100 - percent;
  let count = 0;
  visit(document, (place, node) => {
    if (isPair(node)) return;
    if (place !== "key" && !isScalar(node)) node.flow = happens(20);
    if (place !== "key" && isScalar(node) && happens(20)) node.comment = ` note ${count++}`;
    if (place !== "value" && happens(15)) node.commentBefore = ` note ${count++}`;
  });
  return document.toString({ ...options, directives: false });
});
const json = fc
  .tuple(root, fc.constantFrom(0, 2, 4, "\t"))
  .map(([data, gap]) => `${JSON.stringify(data, null, gap)}\n`);

function placesIn(data, pointer = "") {
  if (typeof data !== "object" || data === null) return [{ pointer, data }];
  const inner = Object.entries(data).flatMap(([name, child]) =>
    placesIn(child, `${pointer}/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`),
  );
  return [{ pointer, data }, ...inner];
}

function patchFor(data, [choice, verb, fresh], index) {
  const places = placesIn(data).filter(({ pointer }) => pointer !== "/fixed");
  const { pointer, data: old } = places[choice % places.length];
  const holder = pointer.slice(0, pointer.lastIndexOf("/"));
  const isInList = Array.isArray(places.find((place) => place.pointer === holder).data);
  const isCollection = typeof old === "object" && old !== null;
  if (pointer === "" || (verb === "add" && isCollection))
    return add(`${pointer}/${Array.isArray(old) ? "-" : `new${index}`}`, fresh);
  if (verb === "rename" && !isInList) return move(pointer, `${holder}/new${index}`);
  if (verb === "move" && !isInList) return move(pointer, `/new${index}`);
  return verb === "remove" ? remove(pointer) : replace(pointer, fresh);
}

/** The editor counts items as they were, so removals come last, and from the end. */
function intended(data, patches) {
  const result = structuredClone(data);
  const removals = patches.filter(({ op }) => op === "remove").sort((a, b) => (a.path < b.path ? 1 : -1));
  const failures = applyPatch(result, [...patches.filter(({ op }) => op !== "remove"), ...removals]);
  expect(failures.filter(Boolean)).toEqual([]);
  return result;
}

function commentsOf(text) {
  return [...new Lexer().lex(text)]
    .filter((lexeme) => lexeme.startsWith("# note"))
    .map((comment) => comment.trim())
    .sort();
}

const wish = fc.tuple(
  fc.noBias(fc.nat(999)),
  fc.constantFrom("add", "add", "replace", "remove", "remove", "rename", "move"),
  fc.oneof(value, value, awkwardString, awkwardMap),
);

it.each(Object.entries({ YAML: commented, JSON: json }))(
  "edits %s into what was intended, or not at all",
  (name, texts) => {
    const tally = { applied: 0, refused: [] };
    const property = fc.property(saved(texts), fc.array(wish, { minLength: 1, maxLength: 4 }), (text, wishes) => {
      const values = valuesOf(text);
      fc.pre(Array.isArray(values));
      const patches = wishes.map((one, index) => patchFor(values[0], one, index));
      const result = revised(text, patches);
      tally.applied += result.applied.length;
      // In brackets, kubectl reads `{a:}` as the key "a:", which has no colon to put a value after.
      if (result.refused.length > 0 && !patches.some(({ path }) => path.endsWith(":")))
        tally.refused.push(JSON.stringify([text, patches, result.refused]));

      const applied = result.applied.map((index) => patches[index]);
      expect(valuesOf(result.text)).toEqual([intended(values[0], applied)]);
      expect(commentsOf(result.text)).toEqual(commentsOf(text));
      expect(result.text.startsWith("\ufeff")).toBe(text.startsWith("\ufeff"));
      expect(result.text).not.toMatch(text.includes("\r") ? /(?<!\r)\n/ : /\r/);
      if (name === "JSON") expect(() => JSON.parse(result.text.replace("\ufeff", ""))).not.toThrow();
    });
    fc.assert(property, OPTIONS);
    expect(tally.applied).toBeGreaterThan(OPTIONS.numRuns);
    const shortest = tally.refused.sort((a, b) => a.length - b.length).slice(0, 8);
    expect(tally.refused.length / OPTIONS.numRuns, shortest.join("\n")).toBeLessThanOrEqual(
      name === "JSON" ? 0 : 0.005,
    );
  },
);

it("confirms every plan that is said to need no confirming", () => {
  let spared = 0;
  const texts = fc.oneof(commented, edited(commented), ...Object.values(YAML_TEXTS));
  const property = fc.property(saved(texts), wish, (text, [choice, , fresh]) => {
    const values = valuesOf(text);
    const document = Array.isArray(values) && values.length > 0 && new EditableFile(checker, Buffer.from(text)).open(0);
    if (!(document instanceof EditableDocument) || !isMap(document.value)) return;
    const patch = JSON.stringify([patchFor(document.value, [choice, "add", fresh], 0)]);
    const plan = orObstacle(() => document.plan(operationsOf(patch, [])));
    const edits = !(plan instanceof Obstacle) && document.onlyAddsLines(plan) && document.editsFor([plan]);
    if (!edits) return;
    spared++;
    expect(document.confirms([plan], edits)).toBe(true);
  });
  fc.assert(property, { ...OPTIONS, numRuns: 5 * OPTIONS.numRuns });
  expect(spared).toBeGreaterThan(OPTIONS.numRuns / 10);
});

it("leaves indented JSON as JSON.stringify would write it", () => {
  const property = fc.property(root, fc.constantFrom(0, 2, "\t"), wish, (data, gap, one) => {
    const { text } = revised(JSON.stringify(data, null, gap), [patchFor(data, [one[0], one[1], data.spec], 0)]);
    expect(text).toBe(JSON.stringify(JSON.parse(text), null, gap));
  });
  fc.assert(property, { ...OPTIONS, numRuns: 300 });
});
