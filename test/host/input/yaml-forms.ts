/** Spellings, and what kubectl makes of them. */
import { REFUSED } from "../../support/yaml-readers.ts";

const TYPE = { apiVersion: "example.com/v1", kind: "Form" };
const HEAD = "apiVersion: example.com/v1\nkind: Form\n";
const JSON_TEXT = JSON.stringify(TYPE);

export type Form = [text: string, objects: unknown[] | typeof REFUSED];

/** What follows `v:` in an object, and the value of `v`. */
function values(rows: [string, unknown][]): Form[] {
  return rows.map(([text, v]) => [
    `${HEAD}v:${/^\n/.test(text) ? "" : " "}${text}\n`,
    v === REFUSED ? v : [{ ...TYPE, v }],
  ]);
}

const all = (words: string, value: unknown) => values(words.split(" ").map((word) => [word, value]));
const strings = (words: string) => values(words.split(" ").map((word) => [word, word]));
const refused = (...texts: string[]) => values(texts.map((text) => [text, REFUSED]));

export const FORMS: Record<string, Form[]> = {
  words: [
    ...all("y Y yes Yes YES true True TRUE on On ON", true),
    ...all("n N no No NO false False FALSE off Off OFF", false),
    ...all("~ null Null NULL ", null),
    ...strings("yEs oN tRUE nULL nil = << -a ?a :a a:b a#b --- ... 2001-01-02 2001-01-02T03:04:05Z 12:30 1:2:3"),
    ...refused("@a", "`a", "%a", "a: b", "- a", "{{ a }}", "*a"),
  ],
  numbers: [
    ...all(
      "256 +256 0400 0o400 0O400 0x100 0X100 0b100000000 2_56 256_ 0x1_00 256. 256.0 2.56e2 25600e-2 .256E+3",
      256,
    ),
    ...all("-8 -010 -0x8 -0b1000 0b-1000 -08 -_8", -8),
    ...all("0 -0 00 0.0 -.0", 0),
    ...values([
      ["9223372036854775807", 2 ** 63],
      ["99999999999999999999", 1e20],
      [".5", 0.5],
      [".2_5", 0.25],
    ]),
    ...strings(
      "0x 0xG 0x10000000000000000 0o8 0b2 1e 1e+ 12e45678 1.2.3 1,000 _1 1_a 1_0-0 ._5 . + 500m 1Gi 0x1p2 inf nan -.nan",
    ),
    ...refused(".inf", "-.INF", ".nan"),
  ],
  "quotes and folding": [
    ...values([
      ["'yes'", "yes"],
      ["'it''s \\n'", "it's \\n"],
      [String.raw`"\0\a\b\t\n\v\f\r\e\ \"\\\N\_\L\P"`, '\0\x07\b\t\n\v\f\r\x1b "\\\x85\xa0\u2028\u2029'],
      [String.raw`"\xe9\u65e5\U0001F600\'"`, "é日😀'"],
      ["a  b \n  c\n\n  d # e", "a  b c\nd"],
      ['"a \n  b\\\n  c\\\n\n  d\\ \n  e"', "a bc\nd  e"],
      ['"a\nb"', "a b"],
      ["\n  k: 'a\nb'", { k: "a b" }],
      ['"a"#b', "a"],
      ["'a\u2028  b\x85  c\r  d\r\r\n  e'", "a\u2028b c d e"],
    ]),
    ...refused('"\\d"', '"\\/"', '"\\x4"', '"\\ud83d\\ude00"', '"a', "'a", '"a" b', "a\x01", "a\u2028b"),
  ],
  "block scalars": [
    ...values([
      ["|\n  a\n   b\n\n", "a\n b\n"],
      ["|-\n  a\n\n", "a"],
      ["|+ # c\n  a\n\n", "a\n\n\n"],
      [">\n  a\n  b\n\n  c\n   d\n  e", "a b\nc\n d\ne\n"],
      ["|2\n    a\n  b", "  a\nb\n"],
      ["|2-\n   ", " "],
      ["|2\n  \ta", "\ta\n"],
      ["\n- |1\n  a", [" a\n"]],
      ["|\n  # a\n# b", "# a\n"],
      ["|\n  a\u2028  b", "a\u2028b\n"],
      ["|", ""],
    ]),
    ...values([
      ["\n  k:\n  |\n    a", { k: "a\n" }],
      ["\n  k:\n  >-\n   a\n  l: 1", { k: "a", l: 1 }],
      ["\n  k:\n  |-\n  l: 1", { k: "", l: 1 }],
      ["\n- |2-\n  a\n- |2-\n  b", ["a", "b"]],
      ["\n  -\n  |2\n     a\n  - b", [" a\n", "b"]],
    ]),
    ...refused("\n  k: a\n  |-\n   b", "\n  k:\n |-\n   b"),
    ...refused("|0\n  a", "| a", "| ---", "|\n  \ta", "|\n    \n  a", "|\n    a\n  b"),
  ],
  keys: [
    ...values([
      ["{on: 1, n: 2}", { true: 1, false: 2 }],
      ["{0x10: a, 1.50: b, 1e10: c, 010: d}", { 16: "a", 1.5: "b", "1e+10": "c", 8: "d" }],
      ["{a: 1, b: 2, 'a': 3}", { a: 3, b: 2 }],
      ["\n  a: {b: 1}\n  a: {c: 2}", { a: { c: 2 } }],
      ["\n  ? a\n    b\n  : - c\n  ? d", { "a b": ["c"], d: null }],
      ['\n  "<<": {a: 1}\n  =: b\n  c d : e', { "<<": { a: 1 }, "=": "b", "c d": "e" }],
    ]),
    ...refused(
      "{~: a}",
      "\n  a: 1\n  'k'\n   : b",
      "{? a, b\n : c}",
      "{&x\n a: c}",
      "[a\n : c]",
      "{[a]: b}",
      "{9223372036854775808: a}",
      `\n  ${"k".repeat(1100)}: a`,
      '\n  "a":b',
      "\n  a: 1\n   b: 2",
    ),
  ],
  tags: [
    ...values([
      ["[!!str 1, !!str , ! 1, !custom 1]", ["1", "", "1", "1"]],
      ['[!!int "0x10", !!float 1, !!bool "yes", !!null ""]', [16, 1, true, null]],
      ["[!!binary aGk=, !!timestamp 2001-01-02]", ["hi", "2001-01-02"]],
      ["[!!map {a: 1}, !!set {a}, !custom [1]]", [{ a: 1 }, { a: null }, [1]]],
    ]),
    ...refused("!!int a", "!!bool 1", "!!binary a", "!a!b c", "{!}", "!a%ff c", "!a#b c", "!<> c", "!<a^> c"),
  ],
  "anchors and merges": [
    ...values([
      ["[&a 1, *a, &a 2, *a]", [1, 1, 2, 2]],
      ["[&a {k: 1}, {<<: *a, k: 2}, {k: 2, <<: *a}]", [{ k: 1 }, { k: 2 }, { k: 1 }]],
      ["\n  k: &a x\n  *a: b", { k: "x", x: "b" }],
      ["[&a x, {*a: b}, {*a:c}, *a:]", ["x", { x: "b" }, { x: "c" }, { x: null }]],
      ["{<<: [{a: 1}, {a: 2, b: 2}]}", { a: 1, b: 2 }],
      ["{<<: {a: 1}, <<: {a: 2}}", { a: 2 }],
      ["{<<: {a: {b: 1}}, a: {c: 2}}", { a: { c: 2 } }],
      ["{!!merge <<: {a: 1}}", { a: 1 }],
      ["\n  &k a: b\n  c: *k", { a: "b", c: "a" }],
    ]),
    ...refused("&a [*a]", "&a.b 1", "{<<: 1}", "{<<: }", "{<<: [[]]}", "[&a [{k: 1}], {<<: *a}]"),
    [`${HEAD}v: &a 1\n---\n${HEAD}v: *a\n`, REFUSED],
  ],
  brackets: [
    ...values([
      ["[a, b c, [], {},]", ["a", "b c", [], {}]],
      ["[a: b, ? c : d]", [{ a: "b" }, { c: "d" }]],
      ["[a:, b:c, d :]", ["a:", "b:c", "d :"]],
      ["{a:, b: , c, d:e}", { "a:": null, b: null, c: null, "d:e": null }],
      ['{"a":b}', { a: "b" }],
      ["[-, -f, -]", ["-", "-f", "-"]],
      ["[a\n  b, # c\n  d]", ["a b", "d"]],
      ["\n  k: [\na,\n{b:\nc}\n]\n  l: 1", { k: ["a", { b: "c" }], l: 1 }],
    ]),
    ...refused(
      "[a?]",
      "[http://a/?b]",
      "[:a]",
      "{a:[b]}",
      '{"a"\n  : b}',
      "[a",
      "[a}",
      "[a,,b]",
      "[,]",
      "[- a]",
      "[a] b",
    ),
  ],
  tabs: [
    ...values([
      ["\ta\tb\t# c", "a\tb"],
      ["[\n\ta,\tb]", ["a", "b"]],
      ['"a\n\tb"', "a b"],
      ["a\n \t", "a"],
      ["\n  k: a\n   \t\n  l: [b\n   \tc]", { k: "a", l: ["b c"] }],
    ]),
    ...refused(
      "\n  k: a\n  \t\n  l: 1",
      "\n  k: a\n \t# c\n  l: 1",
      "\n  - k: a\n    \t",
      "[a\n\tb]",
      "\n  k: [a\n\t]",
    ),
    ...refused("\n\ta: b", "\n-\ta", "a\n\t", "[]\n\t# b", "\n  \ta"),
  ],
  streams: [
    [`---\n${HEAD}---\n# a\n--- # b\n---\n${HEAD}---`, [TYPE, TYPE]],
    [`${HEAD}---#c\n${HEAD}`, [TYPE, TYPE]],
    [`${HEAD}...\n---\n${HEAD}... # a\n`, [TYPE, TYPE]],
    [`\ufeff---\r\n${HEAD.replaceAll("\n", "\r\n")}v: |\r\n  a`, [{ ...TYPE, v: "a\n" }]],
    [`${HEAD}---\n\ufeff${HEAD}`, [TYPE, TYPE]],
    [HEAD.replaceAll("\n", "\r"), [TYPE]],
    [`${HEAD}# a\u2028v: 1\n`, [{ ...TYPE, v: 1 }]],
    [`${JSON_TEXT}${JSON_TEXT}\n${JSON_TEXT}`, [TYPE, TYPE, TYPE]],
    [`${JSON_TEXT.replace("/", "\\/")}\n---\n${HEAD}`, [TYPE, TYPE]],
    [JSON_TEXT.replace("}", ",}"), [TYPE]],
    [`---\n...\n---\n${HEAD}`, [TYPE]],
    [`${JSON_TEXT}\n# c`, [TYPE]],
    [JSON_TEXT.replace("}", ',"v":1e-999}'), [{ ...TYPE, v: 0 }]],
    ...[
      `# c\n...\n---\n${HEAD}`,
      `${HEAD}---\n...\n`,
      `${JSON_TEXT}\n...\n`,
      `${JSON_TEXT}\n#\n`,
      `${JSON_TEXT} #c`,
      JSON_TEXT.replace("}", ',"v":-1.8e308}'),
      JSON_TEXT.replace("}", `,"v":${"9".repeat(309)}}`),
      `--- foo\n${HEAD}`,
      `--- ${JSON_TEXT}\n`,
      `---#c\n${HEAD}`,
      `${HEAD}---\n---#c\n${HEAD}`,
      `${HEAD}----\n${HEAD}`,
      `---\n${HEAD}`.replaceAll("\n", "\r"),
      `%YAML 1.1\n---\n${HEAD}`,
      `${HEAD}v: "a\n---\n"\n`,
      `${JSON_TEXT}${JSON_TEXT}\n---\n${HEAD}`,
      JSON_TEXT.slice(0, -1),
    ].map((text): Form => [text, REFUSED]),
  ],
};

/** kubectl reads these, in a way that their author can hardly have meant. */
export const REFUSED_ON_PURPOSE: Form[] = [
  [`${HEAD}...\n${HEAD}`, [TYPE]],
  [`  ${HEAD.replace("\n", "\n  ")}v: 1\n`, [TYPE]],
  ...values([
    ["[?a]", [{ a: null }]],
    ["!a]", ""],
  ]),
];
