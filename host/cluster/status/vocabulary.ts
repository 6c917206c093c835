/** Reads the words that operators use for states and conditions, however they are joined and capitalised. */

export type Meaning = "good" | "waiting" | "bad" | "resting";

function setOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

const GOOD = setOf(`
  accepted active admitted applied approved attached available bound complete completed compliant configured connected
  created deployed done enabled established exists finished green healthy initialized installed issued ok online
  operational passed programmed promoted provisioned published ready reconciled registered resolved running stable
  succeeded success successful successfully sync synced synchronized uptodate valid
`);
const BAD = setOf(`
  abort aborted backoff blocked broken canceled cancelled conflict conflicted crash crashed critical degraded denied err error
  errored errors exceeded expired fail failed failing failure failures fatal faulted invalid lost mismatch red
  refused rejected timeout unhealthy unreachable unrecoverable unsuccessful violation violations
`);
const WAITING = setOf(`
  disconnected down inactive incomplete inconclusive init new offline partial partially progress queued scheduled
  started submitted unavailable unknown unready unschedulable wait warn yellow
  need needed needs required requires
`);
const RESTING = setOf("hibernated paused stopped suspended");
/** A good word in a longer text proves nothing, as in "another one exists in this namespace". */
const LONGEST_PHRASE = 4;
const NEGATIONS = setOf("cannot never no non not out unable without");
/** `ReadyToDeploy` and `ReadyForUpgrade` do not say that the object is ready. */
const PURPOSES = setOf("for to");

/** Splits `ConfigError`, `HEALTH_OK` and `example.com/app-ready` into lower-case words, without the domain. */
export function wordsOf(text: string): string[] {
  const name = text.replace(/^[a-z0-9.-]+\.[a-z]+\//, "").replace(/up.?to.?date/i, "Uptodate");
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}

/** The worst word decides, so `CompletedWithErrors` is bad, and `NotReady` and `Provisioning` are waiting. */
export function meaningOf(text: string): Meaning | undefined {
  const words = wordsOf(text);
  const isNegated = words.some((word) => NEGATIONS.has(word));
  if (words.some((word) => BAD.has(word))) return isNegated ? undefined : "bad";
  if (words.some((word) => RESTING.has(word))) return "resting";
  if (words.some((word) => WAITING.has(word) || (word.endsWith("ing") && !GOOD.has(word)))) return "waiting";
  if (words.length > LONGEST_PHRASE || !words.some((word) => GOOD.has(word))) return undefined;
  if (isNegated) return "waiting";
  return words.some((word) => PURPOSES.has(word)) ? undefined : "good";
}

/** A condition's type ends in what it asserts, as `ScalingActive` and `FetchFailed` do. */
export function meaningOfType(type: string): Meaning | undefined {
  const words = wordsOf(type);
  const meaning = meaningOf(type);
  if (meaning === "bad" || words.some((word) => NEGATIONS.has(word) || word === "partially")) return meaning;
  if (meaning === "waiting" && /^(?!Warning)[A-Z][a-z]+ing$/.test(type)) return meaning;
  return GOOD.has(words.at(-1) ?? "") ? "good" : undefined;
}
