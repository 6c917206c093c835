export interface Challenge {
  /** The scheme and the parameters' names are in lower case. */
  scheme: string;
  parameters: Map<string, string>;
}

const WORD_OR_PARAMETER = /([\w-]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*)))?/g;

/** A WWW-Authenticate header may offer several challenges. */
export function parseChallenges(header: string): Challenge[] {
  const challenges: Challenge[] = [];
  for (const [, name = "", quoted, bare] of header.matchAll(WORD_OR_PARAMETER)) {
    const value = quoted?.replace(/\\(.)/g, "$1") ?? bare;
    if (value === undefined) challenges.push({ scheme: name.toLowerCase(), parameters: new Map() });
    else challenges.at(-1)?.parameters.set(name.toLowerCase(), value);
  }
  return challenges;
}
