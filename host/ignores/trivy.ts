/** Reads Trivy's `trivy:ignore:ID:exp:DATE` in a comment. */

import { aliasesMatching, type RuleEntry } from "../model/catalogue.ts";

export const TRIVY_MARKER = "trivy:ignore:";

/** Each of these checks is a part of its rule: the findings whose path has this step. */
const PARTS: Record<string, string> = {
  "trivy:KSV-0015": "/cpu",
  "trivy:KSV-0016": "/memory",
  "trivy:KSV-0020": "/runAsUser",
  "trivy:KSV-0021": "/runAsGroup",
  "trivy:KSV-0043": "/verbs",
};

export interface TrivyDirective {
  /** A `*` in it stands for any text. */
  id: string;
  expires?: string;
}

/** `text` starts at the first marker. The words that are no directive are the reason. */
export function readTrivyDirectives(text: string): { directives: TrivyDirective[]; reason: string } {
  const words = text.trim().split(/\s+/);
  const directiveIn = (word: string) => /^#*trivy:ignore:([^:[]+)(?:.*:exp:([^:]*))?/.exec(word);
  return {
    directives: words.flatMap((word) => {
      const [, id, expires] = directiveIn(word) ?? [];
      return id ? { id, expires } : [];
    }),
    reason: words.filter((word) => !directiveIn(word)).join(" "),
  };
}

/** Gives no alias for a check of another kind of file, such as a Dockerfile. */
export function trivyAliases(rules: readonly RuleEntry[], id: string): string[] {
  return aliasesMatching(rules, `trivy:${id}`);
}

export function isInTrivyPart(alias: string, path: string): boolean {
  return path.includes(PARTS[alias] ?? "");
}
