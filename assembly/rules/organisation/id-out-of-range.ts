/**
 * Finds user and group IDs outside your ranges.
 *
 * Shared storage and the node's own files go by number, so a pod that picks its IDs freely can read
 * what belongs to others. Each parameter is a list of ranges such as `{min: 1000, max: 1999}`. Both
 * ends count, and either may be left out. An ID that is not set passes, unless `required` has it.
 *
 * @severity error once configured
 * @alias kubewarden:allowed-fsgroups-psp
 * @param {map<integer>[]} runAsUser The ranges for `runAsUser`, of the pod and of its containers.
 * @param {map<integer>[]} runAsGroup The same for `runAsGroup`.
 * @param {map<integer>[]} fsGroup The ranges for `fsGroup`.
 * @param {map<integer>[]} supplementalGroups The ranges for each of `supplementalGroups`.
 * @param {runAsUser|runAsGroup|fsGroup[]} required The IDs that a Linux pod must set.
 * @needs runAsUser runAsGroup fsGroup supplementalGroups required
 * @mend Pick an ID within the range, and make the files of the image and its volumes readable by it.
 * @exempt For images that work only under the ID they were built with.
 */
import { inWords, Node, Pod, Report } from "../../sdk";

export function check(pod: Pod, report: Report): void {
  checkProcessId(pod, "runAsUser", report);
  checkProcessId(pod, "runAsGroup", report);
  const fsGroup = pod.securityContext.get("fsGroup");
  checkRange(fsGroup, "fsGroup", pod.label, report);
  if (!pod.isWindows()) checkPresence(fsGroup, pod.label, report);
  const groups = pod.securityContext.get("supplementalGroups").items();
  for (let i = 0; i < groups.length; i++) checkRange(groups[i], "supplementalGroups", pod.label, report);
}

function checkProcessId(pod: Pod, field: string, report: Report): void {
  checkRange(pod.securityContext.get(field), field, pod.label, report);
  for (let i = 0; i < pod.containers.length; i++) {
    const container = pod.containers[i];
    checkRange(container.securityContext.get(field), field, container.label, report);
    if (!pod.isWindows()) checkPresence(container.effective(field), container.label, report);
  }
}

function checkPresence(id: Node, user: string, report: Report): void {
  if (id.exists() || !report.parameter("required").includes(id.key)) return;
  report.add(id, `${user} does not set ${id.key}`).help(`set securityContext.${id.key}`);
}

function checkRange(id: Node, field: string, user: string, report: Report): void {
  const ranges = report.parameter(field).items();
  if (!id.isInteger() || ranges.length == 0) return;
  for (let i = 0; i < ranges.length; i++) {
    const isOutside = id.number < ranges[i].get("min").number || id.number > ranges[i].get("max").number;
    if (isRange(ranges[i]) && !isOutside) return;
  }
  const allowed = inWords(
    ranges.map<string>((range) => described(range)),
    "or",
  );
  // Root can do whatever another user can.
  const granted = field == "runAsUser" && id.number == 0 ? "*" : id.scalar;
  report
    .add(id, `${user} has ${id.shown} in ${field}, outside ${allowed}`)
    .help("use an ID within the range")
    .grants(field, [granted]);
}

/** A misspelt bound must not leave that end open. */
function isRange(range: Node): bool {
  return range.entries().every((bound) => bound.key == "min" || bound.key == "max");
}

function described(range: Node): string {
  if (!isRange(range)) return "a range with keys other than min and max";
  const lowest = range.has("min") ? range.get("min").shown : "0";
  return range.has("max") ? `${lowest} to ${range.get("max").shown}` : `${lowest} and up`;
}
