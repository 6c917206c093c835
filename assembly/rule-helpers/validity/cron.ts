/** This file knows the schedules that a CronJob takes. */
import { couldBecome, couldBecomeOneOf } from "../../kubernetes/substitution";
import { isOneOf, isWhitespace, lowerCase, naturalNumber, quote, wordsOf } from "../../sdk";
import { goSeconds } from "../../text/durations";

export const DESCRIPTORS = "@yearly @annually @monthly @weekly @daily @midnight @hourly";
const FIELD_NAMES: StaticArray<string> = ["minute", "hour", "day of month", "month", "day of week"];
const LOWEST: StaticArray<i32> = [0, 0, 1, 1, 0];
const HIGHEST: StaticArray<i32> = [59, 23, 31, 12, 6];
/** Each name takes four places, so that its index gives its number. */
const VALUE_NAMES: StaticArray<string> = [
  "",
  "",
  "",
  "jan feb mar apr may jun jul aug sep oct nov dec",
  "sun mon tue wed thu fri sat",
];

/** This says what is wrong with a schedule that names no time zone, to follow "which"; or "". */
export function scheduleFault(schedule: string): string {
  if (schedule.startsWith("@every "))
    return isNaN(goSeconds(schedule.substring(7))) ? "has no duration such as 1h30m" : "";
  if (schedule.startsWith("@")) return isOneOf(schedule, DESCRIPTORS) ? "" : "is no known descriptor";
  const fields = wordsOf(schedule, (code) => !isWhitespace(code));
  if (fields.length != 5) return "does not have five fields";
  for (let i = 0; i < fields.length; i++) {
    const ranges = fields[i].split(",");
    for (let j = 0; j < ranges.length; j++) {
      if (ranges[j] == "" || isRange(ranges[j], i)) continue;
      return `has ${quote(ranges[j])} for the ${FIELD_NAMES[i]} (${LOWEST[i]} to ${HIGHEST[i]})`;
    }
  }
  return "";
}

export function couldBeSchedule(text: string): bool {
  if (couldBecomeOneOf(text, DESCRIPTORS.split(" "))) return true;
  return couldBecome(text, text.startsWith("@") ? "1h" : "59 23 6 1 1", (filled) => scheduleFault(filled) == "");
}

function isRange(text: string, field: i32): bool {
  const parts = text.split("/");
  if (parts.length > 2 || (parts.length == 2 && numberOf(parts[1]) < 1)) return false;
  const ends = parts[0].split("-");
  if (ends[0] == "*" || ends[0] == "?") return true;
  const first = valueIn(ends[0], field);
  const last = valueIn(ends[ends.length - 1], field);
  return ends.length <= 2 && first >= LOWEST[field] && first <= last && last <= HIGHEST[field];
}

function valueIn(text: string, field: i32): i32 {
  const name = lowerCase(text);
  const names = VALUE_NAMES[field];
  return isOneOf(name, names) ? LOWEST[field] + names.indexOf(name) / 4 : numberOf(text);
}

function numberOf(text: string): i32 {
  return naturalNumber(text.startsWith("+") ? text.substring(1) : text);
}
