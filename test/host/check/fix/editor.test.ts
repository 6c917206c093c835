import { describe, expect, it } from "vitest";
import { add, move, remove, replace, revised } from "./editing.ts";

const CONTEXT = { capabilities: { drop: ["ALL"] } };

/** A name, the text, the text afterwards, and the patches. */
const EDITS = {
  scalars: [
    ["keeps the comment and its spacing", "a: true   # why\n", "a: false   # why\n", replace("/a", false)],
    ["keeps single quotes", "a: 'x'\n", "a: 'it''s'\n", replace("/a", "it's")],
    ["keeps double quotes", 'a: "x"\n', 'a: "z"\n', replace("/a", "z")],
    ["takes quotes off a number", "a: '80'\n", "a: 80\n", replace("/a", 80)],
    ["quotes as the document does", "a: 'x'\nb: yes\n", "a: 'x'\nb: 'yes'\n", replace("/b", "yes")],
    ["quotes a number", "a: 1.10\n", 'a: "1.10"\n', replace("/a", "1.10")],
    ["quotes what other parsers would misread", "a: x\n", 'a: "12:30"\n', replace("/a", "12:30")],
    ["quotes a leading star", "a: TZ=UTC */5 * * * *\n", 'a: "*/5 * * * *"\n', replace("/a", "*/5 * * * *")],
    ["escapes controls", "a: 'x'\n", 'a: "\\u001b\\u0085\\n"\n', replace("/a", "\x1b\x85\n")],
    ["fills a null", "a:   # none\nb: 1\n", "a: x   # none\nb: 1\n", replace("/a", "x")],
    ["replaces a block scalar", "a: | # why\n  # text\n  x\nb: 1\n", "a: z # why\nb: 1\n", replace("/a", "z")],
    ["keeps a tag that fits", "a: !!bool true\n", "a: !!bool false\n", replace("/a", false)],
    ["keeps an anchor that nothing uses", "a: &unused true\n", "a: &unused false\n", replace("/a", false)],
    ["counts bytes", "é: 日本😀\nb: 1\n", "é: 日本😀\nb: 2\n", replace("/b", 2)],
    ["finds a key as kubectl names it", "on: 1\n", "on: 2\n", replace("/true", 2)],
  ],
  "block additions": [
    [
      "follow indented lists",
      "c:\n    - name: a\nd:\n    e: 1\n",
      "c:\n    - name: a\n      s:\n          capabilities:\n              drop:\n                  - ALL\nd:\n    e: 1\n",
      add("/c/0/s", CONTEXT),
    ],
    ["follow flush lists", "a:\n- x\n", "a:\n- x\nb:\n- k: 1\n  l: 2\n", add("/b", [{ k: 1, l: 2 }])],
    ["append to a list", "a:\n  - x # one\nb: 1\n", "a:\n  - x # one\n  - z\nb: 1\n", add("/a/-", "z")],
    [
      "pass comments of the last entry, but not those of the next",
      "a:\n  l:\n  - x\n    # - y\n  # of b\nb: 1\n",
      "a:\n  l:\n  - x\n    # - y\n  m: 1\n  # of b\nb: 1\n",
      add("/a/m", 1),
    ],
    ["go before empty lines", "a:\n  t: |\n    x\n\nb: 1\n", "a:\n  t: |\n    x\n  m: 1\n\nb: 1\n", add("/a/m", 1)],
    ["go after those that are text", "t: |+\n  x\n\n", "t: |+\n  x\n\nm: 1\n", add("/m", 1)],
    ["open empty braces", "a: {} # none\nb: 1\n", "a: # none\n  m: 1\nb: 1\n", add("/a/m", 1)],
    ["fill a null", "a: ~\nb: 1\n", "a:\n  m: 1\nb: 1\n", replace("/a", { m: 1 })],
    ["nest at one place", "a:\n  b: 1\n", "a:\n  b: 1\n  m: 1\no: 2\n", add("/o", 2), add("/a/m", 1)],
    ["keep CRLF", "a: 1\r\n", "a: 1\r\nb:\r\n  c: 2\r\n", add("/b", { c: 2 })],
    ["keep a byte order mark", "\ufeffa: 1\n", "\ufeffa: 1\nb: 2\n", add("/b", 2)],
    ["add no final line break", "z: 0\r\na: 1 # end", "z: 0\r\na: 1 # end\r\nb: 2", add("/b", 2)],
    ["stay before the end mark", "a: 1\n...\n", "a: 1\nb: 2\n...\n", add("/b", 2)],
    ["go beside a merge key", "a: &a {k: 1}\nb:\n  <<: *a\n", "a: &a {k: 1}\nb:\n  <<: *a\n  m: 1\n", add("/b/m", 1)],
  ],
  "block removals": [
    ["take the line", "a: 1\nb: 2\nc: 3\n", "a: 1\nc: 3\n", remove("/b")],
    [
      "leave every comment",
      "l:\n  # above\n  - name: a # on\n    # within\n    value: x # last\n  - name: b\n",
      "l:\n  # above\n  # on\n  # within\n  # last\n  - name: b\n",
      remove("/l/0"),
    ],
    ["move the next key up to the dash", "l:\n- a: 1\n  b: 2\n", "l:\n- b: 2\n", remove("/l/0/a")],
    ["leave a comment at the dash", "l:\n- a: 1 # why\n  b: 2\n", "l:\n- # why\n  b: 2\n", remove("/l/0/a")],
    ["leave braces, not null", "a:\n  b: 1\nc: 2\n", "a: {}\nc: 2\n", remove("/a/b")],
    ["count items as they were", "l:\n- a\n- b\n- c\n", "l:\n- c\n", remove("/l/0"), remove("/l/1")],
    ["add no final line break", "a: 1\nb: 2", "a: 1", remove("/b")],
    ["take an alias", "a: &a 1\nb: *a\n", "a: &a 1\n", remove("/b")],
    ["keep a comment out of a block scalar", "a: |\n  x\nb:\n  # why\n  c: 1\n", "a: |\n  x\n# why\n", remove("/b")],
  ],
  moves: [
    ["rename in place", "'a': x # why\nb: 1\n", "'c': x # why\nb: 1\n", move("/a", "/c")],
    ["rename over an empty value", 'c: ""\na: x\n', "c: x\n", move("/a", "/c")],
    [
      "take the lines along",
      "m:\n  k: # why\n    t: 'x'\n  s:\n    r: 1\n",
      "m:\n  s:\n    r: 1\n    k: # why\n      t: 'x'\n",
      move("/m/k", "/m/s/k"),
    ],
    [
      "take them into a new map",
      "m:\n  k: 0x10 # why\n",
      "m:\n  s:\n    k: 0x10 # why\n",
      [add("/m/s", { k: 16 }), remove("/m/k")],
    ],
  ],
  brackets: [
    ["keep their padding", "a: { b: 1 }\n", "a: { b: 1, c: { d: x } }\n", add("/a/c", { d: "x" })],
    ["take an item", "a: [x, z] # why\n", "a: [x, z, ALL] # why\n", add("/a/-", "ALL")],
    ["lose the first", "a: [x, w, z]\n", "a: [w, z]\n", remove("/a/0")],
    ["lose the last", "a: { b: 1, c: 2 }\n", "a: { b: 1 }\n", remove("/a/c")],
    ["lose the only one", "a: [ x ]\n", "a: []\n", remove("/a/0")],
    ["keep a comment", "a: [\n  x, # one\n  z # two\n]\n", "a: [\n  x # one\n  # two\n]\n", remove("/a/1")],
    [
      "keep KYAML's commas and quotes",
      '---\n{\n  a: "x", # why\n}\n',
      '---\n{\n  a: "x", # why\n  b: "z",\n}\n',
      add("/b", "z"),
    ],
  ],
  JSON: [
    ["stays minified", '{"a":{"b":1}}', '{"a":{"b":1,"s":{"capabilities":{"drop":["ALL"]}}}}', add("/a/s", CONTEXT)],
    [
      "keeps its tabs",
      '{\n\t"a": 1\n}\n',
      '{\n\t"a": 1,\n\t"b": {\n\t\t"c": [\n\t\t\t"x"\n\t\t]\n\t}\n}\n',
      add("/b", { c: ["x"] }),
    ],
    ["opens empty braces", '{\n  "a": {}\n}', '{\n  "a": {\n    "b": 1\n  }\n}', add("/a/b", 1)],
    ["loses the comma too", '{\r\n  "a": 1,\r\n  "b": 2\r\n}', '{\r\n  "a": 1\r\n}', remove("/b")],
    [
      "keeps what YAML would refuse, and long numbers",
      '{"a":"\\/\\ud83d\\ude00","n":12345678901234567890,"b":1}',
      '{"a":"\\/\\ud83d\\ude00","n":12345678901234567890,"b":"1"}',
      replace("/b", "1"),
    ],
  ],
};

describe.each(Object.entries(EDITS))("%s", (_, rows) => {
  it.each(rows)("%s", (_name, before, after, ...patches) => {
    expect(revised(before, patches)).toEqual({ text: after, applied: patches.map((_, at) => at), refused: [] });
  });
});

describe("the editor refuses", () => {
  it.each([
    ["an anchor in use", "a: &ctx {p: true}\nb: *ctx\n", replace("/a/p", false), "the anchor &ctx"],
    ["an alias", "a: &ctx {p: true}\nb: *ctx\n", add("/b/q", false), "the anchor &ctx"],
    ["to remove an anchor in use", "a: {p: &v 1}\nb: *v\n", remove("/a"), "the anchor &v"],
    ["a merged value", "a: &a {p: true}\nb: {<<: *a}\n", replace("/b/p", false), "merge key"],
    ["to lay a merged value bare", "a: &a {p: 1}\nb: {<<: *a, p: 2}\n", remove("/b/p"), "would not read as"],
    ["a repeated key", "a: {p: 1}\na: {p: 2}\n", replace("/a/p", 3), 'the key "a" is repeated'],
    ["a tag that no longer fits", "a: !!str 3\n", replace("/a", 3), "has a tag"],
    ["another tool's tag", "a: !env x\n", replace("/a", "z"), "has a tag"],
    ["what SOPS has signed", "a: 1\nsops: {mac: x}\n", replace("/a", 2), "SOPS"],
    ["to complete a patch", "containers: [{name: a}]\n", add("/containers/0/tty", true), "may be a patch"],
    ["a path that is not there", "a: 1\n", add("/b/c", 1), "does not fit"],
  ])("%s", (_, text, patch, reason) => {
    expect(revised(text, [patch])).toEqual({ text, applied: [], refused: [expect.stringContaining(reason)] });
  });

  it("only the patch that is at fault", () => {
    const text = "a: &a {p: 1}\nb: {<<: *a, p: 2}\nc: 1\n";
    const { text: after, applied } = revised(text, [add("/d", 1), remove("/b/p"), replace("/c", 2)]);
    expect([after, applied]).toEqual(["a: &a {p: 1}\nb: {<<: *a, p: 2}\nc: 2\nd: 1\n", [0, 2]]);
  });
});

describe("among several", () => {
  it("a patch that collides waits", () => {
    const result = revised("a: 1\n", [add("/s", { p: 1 }), add("/s", { q: 1, p: 2 })]);
    expect(result).toEqual({ text: "a: 1\ns:\n  p: 1\n", applied: [0], refused: [] });
  });

  it("patches that add one missing map fill it together", () => {
    const patches = [add("/s", { p: { x: 1 } }), add("/s", { q: null }), add("/s", { p: { z: false } })];
    const text = "a: 1\ns:\n  p:\n    x: 1\n    z: false\n  q: null\n";
    expect(revised("a: 1\n", patches)).toEqual({ text, applied: [0, 1, 2], refused: [] });
  });

  it("two items for one place in a list, or two values for a written field, do not become one", () => {
    expect(revised("l:\n- a\n", [add("/l/1", { p: 1 }), add("/l/1", { q: 1 })]).applied).toEqual([0]);
    expect(revised("s: {r: 1}\n", [add("/s", { p: 1 }), add("/s", { q: 1 })]).applied).toEqual([0]);
  });

  it("documents, the others stay, even one that does not parse", () => {
    const text = "a: 1\n--- # two\na: 1\n---\na: [\n";
    expect(revised(text, [add("/b", 2)], 16).text).toBe("a: 1\n--- # two\na: 1\nb: 2\n---\na: [\n");
  });

  it("JSON values, the others stay", () => {
    expect(revised('{"a":1}\n{"a":1}\n', [replace("/a", 2)], 10).text).toBe('{"a":1}\n{"a":2}\n');
  });

  it("items of nested Lists, the one with the finding changes", () => {
    const text = "kind: List\nitems:\n- {kind: Pod, a: 1}\n- kind: PodList\n  items:\n  - a: 1\n  - a: 1\n";
    expect(revised(text, [replace("/a", 2)], text.length - 2).text).toBe(`${text.slice(0, -2)}2\n`);
  });

  it("items, one is not edited for a finding that another has through its anchor", () => {
    const text = "kind: List\nitems:\n- {metadata: {name: a}, s: &s {}}\n- {metadata: {name: b}, s: *s}\n";
    const { refused } = revised(text, [add("/t", 1)], text.indexOf("{}"), { kind: "Pod", name: "b" });
    expect(refused).toEqual(["other objects share the value through an anchor"]);
  });
});
