/** This file lists the names that Go's `LoadLocation` takes. */
import { isOneOf, lowerCase } from "../../sdk";
import { editDistance, nearest } from "../../text/nearest";
import { TIME_ZONES } from "./time-zones.generated";

export function isTimeZone(written: string): bool {
  // Go also reads the system's files, and some systems have copies of all zones in these two folders.
  const name = written.startsWith("posix/") || written.startsWith("right/") ? written.substring(6) : written;
  const area = name.substring(0, name.lastIndexOf("/") + 1);
  for (let i = 0; i < TIME_ZONES.length; i++) {
    if (TIME_ZONES[i].startsWith(`${area} `)) return isOneOf(name.substring(area.length), TIME_ZONES[i]);
  }
  return false;
}

export function timeZones(): string[] {
  const zones: string[] = [];
  for (let i = 0; i < TIME_ZONES.length; i++) {
    const words = TIME_ZONES[i].split(" ");
    for (let j = 1; j < words.length; j++) zones.push(words[0] + words[j]);
  }
  return zones;
}

/** This gives the same city in another area, or else a name that is a slip away; or "". Any other would be a wrong time. */
export function nearestZone(typed: string, zones: string[]): string {
  const city = lowerCase(`/${typed.substring(typed.lastIndexOf("/") + 1)}`);
  const best = nearest(typed, zones);
  if (best != "" && editDistance(lowerCase(typed), lowerCase(best)) <= min(2, typed.length / 6)) return best;
  for (let i = 0; i < zones.length; i++) {
    if (lowerCase(zones[i]).endsWith(city)) return zones[i];
  }
  return "";
}
