/**
 * Finds RayCronJobs with a schedule that KubeRay cannot read.
 *
 * The API server stores any string, and the job then never runs. A schedule is five fields, or a
 * word such as `@daily`. The time zone has a field of its own, which may be absent but not empty.
 *
 * @severity error
 * @kinds ray.io/RayCronJob
 * @fix unsafe It mends the time zone, after which jobs begin to run.
 * @checked-against KubeRay at commit feeaf72 (after v1.7.0-rc.0)
 * @mend Write minute, hour, day of month, month and day of week, with no seconds or year. Put the zone in `timeZone`.
 * @exempt When the schedule is a placeholder that your pipeline fills in.
 */

import { DESCRIPTORS } from "../../rule-helpers/validity/cron";
import { isOneOf, isWhitespace, Node, Patch, Report, Resource, wordsOf } from "../../sdk";

export function check(cronJob: Resource, report: Report): void {
  const schedule = cronJob.spec.get("schedule");
  const timeZone = cronJob.spec.get("timeZone");
  if (schedule.isString()) checkSchedule(schedule, timeZone, report);
  if (timeZone.is("")) {
    report
      .add(timeZone, "timeZone is empty")
      .help("name a zone such as Etc/UTC, or remove the field to use the operator's")
      .unsafeFix(Patch.remove(timeZone));
  }
}

function checkSchedule(schedule: Node, timeZone: Node, report: Report): void {
  const text = schedule.text;
  const fields = wordsOf(text, (code) => !isWhitespace(code));
  if (text.includes("TZ")) {
    const finding = report
      .add(schedule, `the schedule ${schedule.shown} holds a time zone`)
      .help("move it to timeZone");
    const zone = zoneIn(fields[0]);
    if (zone == "" || fields.length == 1 || timeZone.exists()) return;
    finding.unsafeFix(Patch.setString(schedule, fields.slice(1).join(" ")).and(Patch.setString(timeZone, zone)));
  } else if (text.startsWith("@")) {
    if (isOneOf(text, DESCRIPTORS) || text.startsWith("@every ")) return;
    report
      .add(schedule, `the schedule ${schedule.shown} is no known descriptor`)
      .help("use @hourly, @daily, @weekly, @monthly, @yearly, or @every and a duration");
  } else if (fields.length != 5) {
    report
      .add(schedule, `the schedule ${schedule.shown} has ${fields.length} field${fields.length == 1 ? "" : "s"}, not 5`)
      .help("give minute, hour, day of month, month and day of week");
  }
}

function zoneIn(field: string): string {
  return field.startsWith("TZ=") || field.startsWith("CRON_TZ=") ? field.substring(field.indexOf("=") + 1) : "";
}
