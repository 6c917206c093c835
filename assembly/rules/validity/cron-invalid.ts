/**
 * Finds CronJobs with a schedule or time zone that Kubernetes cannot read.
 *
 * A schedule is five fields, a word such as `@daily`, or `@every` and a duration. There are no
 * seconds, no `L`, and Sunday is 0, not 7. The zone goes in `timeZone`. Of a zone's name only the form
 * and the area are checked, since the cluster's list may be newer than ours.
 *
 * @severity error
 * @kinds batch/CronJob
 * @scope unvalidated
 * @mend Write minute, hour, day of month, month and day of week, and name the zone as in
 * `Europe/Paris`.
 * @exempt When the schedule is a placeholder that your pipeline fills in.
 */
import { scheduleFault } from "../../checks/validity/cron";
import { Fields } from "../../checks/validity/fields";
import { isOneOf, isUpper, Report, Resource } from "../../sdk";

const AREAS =
  "Africa America Antarctica Arctic Asia Atlantic Australia Brazil Canada Chile Etc Europe Indian Mexico Pacific US posix right";
const ZONES_WITHOUT_AREA =
  "CET CST6CDT Cuba EET EST EST5EDT Egypt Eire Factory GB GB-Eire GMT GMT+0 GMT-0 GMT0 Greenwich HST Hongkong Iceland Iran Israel Jamaica Japan Kwajalein Libya MET MST MST7MDT NZ NZ-CHAT Navajo PRC PST8PDT Poland Portugal ROC ROK Singapore Turkey UCT UTC Universal W-SU WET Zulu";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const schedule = resource.spec.get("schedule");
  if (schedule.text.includes("TZ")) {
    if (object.minor >= 29) object.fault(schedule, "holds a time zone", "move it to timeZone");
  } else if (schedule.text != "") {
    const fault = scheduleFault(schedule.text);
    if (fault != "") object.fault(schedule, fault, "give minute, hour, day of month, month and day of week");
  }
  const zone = resource.spec.get("timeZone");
  if (zone.isString() && !couldBeZone(zone.text)) {
    object.fault(zone, "is no time zone", "use a name such as Etc/UTC or Europe/Paris");
  }
}

function couldBeZone(name: string): bool {
  const slash = name.indexOf("/");
  if (slash < 0) return isOneOf(name, ZONES_WITHOUT_AREA);
  return isOneOf(name.substring(0, slash), AREAS) && isUpper(name.charCodeAt(slash + 1)) && !name.includes(" ");
}
