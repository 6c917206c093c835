/** Compares how many of something are ready with how many are wanted. */

import { isString, numberAt, type Settings, valueAt } from "../../util/values.ts";
import type { LiveObject } from "../client/client.ts";
import { CURRENT, inProgress, type Verdict, worstOf } from "./verdict.ts";
import { wordsOf } from "./vocabulary.ts";

const READY = ["ready", "available"];
const WANTED = ["desired", "expected", "total"];

function compared(ready: number, wanted: number, what: string): Verdict {
  return ready < wanted ? inProgress(`${ready} of ${wanted} ${what}`) : CURRENT;
}

/** Operators leave out a count of 0, so one that is missing is 0 unless something else says that all is well. */
export function byReplicas(object: LiveObject, isVouchedFor: boolean): Verdict | undefined {
  const count = (name: string): number | undefined => numberAt(object.status, name);
  const ready = count("readyReplicas") ?? count("availableReplicas");
  if (ready === undefined && (isVouchedFor || count("replicas") === undefined)) return undefined;
  // A status of 0 replicas is also what a controller writes before it has made any.
  const wanted = numberAt(object, "spec.replicas") ?? (count("desiredReplicas") || count("replicas") || ready);
  if (wanted === undefined || (wanted === 0 && valueAt(object, "spec.replicas") !== 0)) return undefined;
  // An update strategy may hold replicas back on purpose.
  const updated = valueAt(object, "spec.updateStrategy") ? wanted : (count("updatedReplicas") ?? wanted);
  return worstOf([compared(ready ?? 0, wanted, "replicas ready"), compared(updated, wanted, "replicas updated")]);
}

/** Reads pairs such as `readyMembers` and `members`, or `availableNodes` and `expectedNodes`, and `tasksReady: 1/3`. */
export function byCounts(holder: Settings): Verdict | undefined {
  const fields = Object.entries(holder).map(([field, value]) => ({ words: wordsOf(field), value }));
  const nounOf = (words: string[], adjectives: string[]): string =>
    words.filter((word) => !adjectives.includes(word)).join(" ");
  return worstOf(
    fields
      .filter(({ words, value }) =>
        words.some((word) => READY.includes(word) || (word === "replicas" && isString(value))),
      )
      .map(({ words, value }) => {
        const noun = nounOf(words, READY);
        const what = `${noun} ready`.trim();
        const fraction = isString(value) ? /^(\d+)\/(\d+)$/.exec(value) : null;
        const wanted = fields.find((other) => nounOf(other.words, WANTED) === noun)?.value;
        const [have, want] = fraction ? fraction.slice(1).map(Number) : [value, wanted];
        const isCount = typeof have === "number" && typeof want === "number" && want > 0 && noun !== "bytes";
        return isCount ? compared(have, want, what) : undefined;
      }),
  );
}
