/**
 * Finds CronJobs with a schedule or time zone that Kubernetes cannot read.
 *
 * A schedule is five fields, a word such as `@daily`, or `@every` and a duration. There are no
 * seconds, no `L`, and Sunday is 0, not 7. The zone goes in `timeZone`. It is a name of the
 * IANA database, with its capitals, such as `Europe/Paris`, `US/Eastern` or `Etc/GMT+5`.
 *
 * @severity error
 * @kinds batch/CronJob
 * @scope unvalidated
 * @mend Write minute, hour, day of month, month and day of week, and name the zone as in
 * `Europe/Paris`.
 * @exempt When the schedule is a placeholder that your pipeline fills in.
 */

import { couldBecomeOneOf, literalsOf } from "../../kubernetes/substitution";
import { couldBeSchedule, scheduleFault } from "../../rule-helpers/validity/cron";
import { Fields } from "../../rule-helpers/validity/fields";
import { isTimeZone, nearestZone, timeZones } from "../../rule-helpers/validity/time-zones";
import { Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const schedule = resource.spec.get("schedule");
  if (literalsOf(schedule.text).join("").includes("TZ")) {
    if (object.minor >= 29) object.fault(schedule, "holds a time zone", "move it to timeZone");
  } else if (schedule.text != "") {
    const fault = scheduleFault(schedule.text);
    const couldBeMended = fault != "" && couldBeSchedule(schedule.text);
    if (fault != "")
      object.fault(schedule, fault, "give minute, hour, day of month, month and day of week", couldBeMended);
  }
  const zone = resource.spec.get("timeZone");
  if (!zone.isString() || isTimeZone(zone.text)) return;
  const zones = timeZones();
  const meant = nearestZone(zone.text, zones);
  const help = meant != "" ? `use ${meant}, if you meant that` : "use a name such as Etc/UTC or Europe/Paris";
  object.fault(zone, "is no time zone", help, couldBecomeOneOf(zone.text, zones));
}
