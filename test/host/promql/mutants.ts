/** Small, seeded changes to PromQL queries, of the kinds that people make. */
import fc from "fast-check";

const TOKEN = /"(?:[^"\\]|\\.)*"|[\w:.]+|[=!<>]=|[=!]~|\s+|./gs;
const INSERTED =
  String.raw`( ) [ ] { } , " ' [5m] [5m:] [5m:1m] [0s] [5x] [1.5h] [1m1h] by(job) without() on(job) ignoring(job)
  group_left group_right(job) bool offset @ @100 @end() and or unless + - * ^ == = =~ !~ > 1 1. 0x1F 1e3 Inf "a" "\." "(" ".*" ""
  {} {job=""} {job=~".*"} {__name__="a"} up sum topk count_values rate irate rat abs time() scalar vector absent
  histogram_quantile label_replace holt_winters # $x`
    .split(/\s+/)
    .concat("offset 5m", "offset -1h");

const EDITS: ((tokens: string[], at: number, word: string, other: number) => unknown)[] = [
  (tokens, at) => tokens.splice(at, 1),
  (tokens, at, word) => tokens.splice(at, 1, word),
  (tokens, at, word) => tokens.splice(at + 1, 0, ` ${word} `),
  (tokens, at, _word, other) => tokens.splice(at, 1, tokens[other] ?? ""),
  (tokens, at, _word, other) =>
    tokens.splice(
      at,
      1,
      (tokens[at] ?? "")
        .split("")
        .toSpliced(other % (tokens[at]?.length ?? 1), 1)
        .join(""),
    ),
  (tokens, at) => tokens.splice(at, 3),
];

export function mutantsOf(queries: string[], count: number, seed: number): string[] {
  const index = fc.noBias(fc.nat());
  const choices = fc.sample(fc.tuple(index, index, index, index, index), { seed, numRuns: count });
  return choices.map(([query, edit, place, word, other]) => {
    const tokens: string[] = queries[query % queries.length]?.match(TOKEN) ?? [];
    const places = [...tokens.keys()].filter((at) => tokens[at]?.trim());
    const at = places[place % places.length] ?? 0;
    EDITS[edit % EDITS.length]?.(tokens, at, INSERTED[word % INSERTED.length] ?? "", other % tokens.length);
    return tokens.join("");
  });
}
