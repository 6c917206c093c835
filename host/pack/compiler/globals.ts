/**
 * Refuses a pack's globals that change. What a call allocates is freed after it, so such a global would point at other
 * data on files; and policy-server starts anew for each request, so the two would disagree. Cases show neither.
 */
import { UserError } from "../../util/errors.ts";
import { framed, placeOfMatch, type SourceFile, type SourcePlace } from "./frame.ts";

const VARIABLE = /^(?:export )?(let|var) /m;
const CONSTANT = /^(?:export )?const (\w+)/gm;
/** This matches from the start of a function to a later line of its body. */
const IN_FUNCTION = String.raw`^(?:export )?function .*\{\r?\n(?:(?!\}).*\r?\n)*?`;

function changeIn(source: SourceFile): SourcePlace | undefined {
  const changes = [...source.text.matchAll(CONSTANT)].map(([, name]) => {
    const isShadowed = new RegExp(String.raw`^\s+.*\b(const|let) ${name}\b|[(,]\s*${name}:`, "m").test(source.text);
    const change = String.raw`${IN_FUNCTION}(?!\s*\/[/*]).*(?<![\w.])(${name}\.(?:push|unshift|add|set))\(`;
    return isShadowed ? undefined : placeOfMatch(source, new RegExp(change, "m"));
  });
  return placeOfMatch(source, VARIABLE) ?? changes.find(Boolean);
}

export function requireConstantGlobals(sources: Iterable<SourceFile>): void {
  const place = [...sources].map(changeIn).find(Boolean);
  const help = "keep the value inside check, or in report.memo; to compare objects, ask report.others";
  if (place) throw new UserError(framed(place, "a global must never change", help));
}
