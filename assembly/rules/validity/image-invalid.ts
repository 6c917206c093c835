/**
 * Finds images that are no valid reference.
 *
 * The API server stores any text, and the pod then waits with `InvalidImageName`. A path is in lower
 * case, and a tag has only letters, digits, `_`, `.` and `-`. Helm prints a long number as `7.310442e+06`
 * unless the value is in quotes.
 *
 * @severity warning
 * @kinds workloads
 * @scope files
 * @yields-to pod-spec-invalid
 * @mend Write the image as `registry/path:tag`, with no scheme. Put a tag of digits in quotes.
 * @exempt When a later step, such as `ko` or an image trigger, replaces the image.
 */
import { hasVariable } from "../../kubernetes/substitution";
import { Container, Image, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  const image = container.get("image");
  const text = image.text;
  // OpenShift's triggers replace a blank image.
  if (text.trim() == "" || container.image !== null || hasVariable(text)) return;
  // What comes before a host may be a password.
  const shown =
    text.lastIndexOf("/") > text.indexOf("@") && text.includes("@") ? "an image" : `the image ${image.shown},`;
  const parts = Image.split(text);
  const isInTag =
    parts.digest == "" && Image.parse(text.substring(0, text.lastIndexOf(":"))) !== null && !text.includes("://");
  report
    .add(image, `${container.label} has ${shown} which no node can pull`)
    .help(
      isInTag
        ? "use only letters, digits, _, . and - in the tag"
        : "write it as registry/path:tag, with the path in lower case",
    );
}
