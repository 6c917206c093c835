/** Random YAML: written in every style, and then edited at random. */
import fc from "fast-check";
import { stringify } from "yaml";

const WORDS = [
  ..."a b key web-1 a/b.c é 日本 😀 y No ON off true Null ~ << = 0 -1 +1 007 08 0x1F 0o7 0b1 1_0 1.5 1. .5 1e3".split(
    " ",
  ),
  ..."-0 1e999 .inf 12:30 2001-01-02 9223372036854775808 http://a:80/b#c a,b -a ?a :a a: a? --- ...".split(" "),
];

const MARKS = [
  ...[" ", " ", "  ", "\n", "\n", "\n ", "\n  ", "\n\n", "\t", "\r", "\r\n", "\n---\n", "\n...\n", "\u00a0", "\u2028"],
  ...[": ", ":\n", "- ", "? ", ", ", " #", "|\n", ">\n", "|-\n", ">+\n", "|2\n", "''", '\\"', "\\n", "\\\n", "\\x41"],
  ...["&a ", "*a", "<<: ", "!!str ", "\ufeff", "\x85", "\0", ..."\"'\\[]{},:-?#|>%@!&*"],
];

const word = fc.constantFrom(...WORDS);
const piece = fc.oneof(word, fc.constantFrom(...MARKS));
const joined = (part: fc.Arbitrary<string>, maxLength: number) =>
  fc.array(part, { maxLength, size: "max" }).map((parts) => parts.join(""));
const prose = joined(fc.oneof(word, fc.constantFrom(" ", " ", " ", "\n")), 24);

export const awkwardString = fc.oneof(word, word, prose, joined(piece, 6));

const { map } = fc.letrec<{ value: unknown; map: Record<string, unknown> }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    awkwardString,
    fc.constantFrom(null, true, false, 0, -12, 1.5, 1e21),
    fc.array(tie("value"), { maxLength: 3 }),
    tie("map"),
  ),
  map: fc.dictionary(fc.oneof({ arbitrary: word, weight: 5 }, awkwardString), tie("value"), {
    maxKeys: 3,
    noNullPrototype: true,
  }),
}));

export const awkwardMap = map;

const style = fc.record({
  collectionStyle: fc.constantFrom("any", "block", "block", "flow"),
  defaultStringType: fc.constantFrom("PLAIN", "PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_LITERAL", "BLOCK_FOLDED"),
  defaultKeyType: fc.constantFrom("PLAIN", "PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE"),
  indent: fc.integer({ min: 1, max: 4 }),
  indentSeq: fc.boolean(),
  lineWidth: fc.constantFrom(0, 20, 80),
  minContentWidth: fc.constant(5),
  flowCollectionPadding: fc.boolean(),
});

const written = fc.tuple(map, style).map(([value, options]) => stringify(value, options));

export function edited(original: fc.Arbitrary<string>): fc.Arbitrary<string> {
  const edit = fc.tuple(fc.noBias(fc.nat()), fc.constantFrom(0, 0, 1, 1, 2, 5), fc.oneof(fc.constant(""), piece));
  return fc.tuple(original, fc.array(edit, { minLength: 1, maxLength: 3 })).map(([text, edits]) => {
    const characters = [...text];
    for (const [place, removed, added] of edits) characters.splice(place % (characters.length + 1), removed, added);
    return characters.join("");
  });
}

/** As editors save it: perhaps with CRLF, a byte order mark, or no final line break. */
export function saved(original: fc.Arbitrary<string>): fc.Arbitrary<string> {
  const sometimes = fc.constantFrom(false, false, false, true);
  return fc.tuple(original, sometimes, sometimes, sometimes).map(([text, hasReturns, hasMark, isCut]) => {
    const lines = isCut ? text.replace(/\n$/, "") : text;
    return (hasMark ? "\ufeff" : "") + (hasReturns ? lines.replaceAll("\n", "\r\n") : lines);
  });
}

const jumble = fc
  .tuple(
    fc.constantFrom("", "a: ", "a:\n  b: ", "a:\n- ", "a: [", "a: {"),
    joined(piece, 8),
    fc.constantFrom("", "]", "}"),
  )
  .map((parts) => `${parts.join("")}\n`);

export const YAML_TEXTS = { written: saved(written), edited: saved(edited(written)), jumbled: saved(jumble) };
