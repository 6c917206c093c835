import { couldBecome } from "../../kubernetes/substitution";
import { Fields } from "./fields";
import { percentageOf } from "./syntax";

/** This checks fields that take a number of pods, or a percentage of them. */
export function checkPodCounts(counts: Fields, isCappedAtAll: bool): void {
  counts.mustBeWithin(0);
  for (let i = 0; i < counts.nodes.length; i++) {
    const count = counts.nodes[i];
    if (!count.isString()) continue;
    const percentage = percentageOf(count.text);
    const couldBeMended = couldBecome(count.text, "1%", (text) => percentageOf(text) >= 0);
    if (percentage < 0)
      counts.fault(count, "is not a percentage", "write a number without quotes, or digits and %", couldBeMended);
    else if (isCappedAtAll && percentage > 100) counts.fault(count, "is above 100%", "lower it");
  }
}
