/**
 * Finds containers whose `command` starts with a flag.
 *
 * Unlike Docker Compose's, this `command` replaces the image's entrypoint. The runtime looks for a
 * program with the flag's name, and the container never starts.
 *
 * @severity error
 * @alias chant:WK8306
 * @mend Move the flags to `args`, or put the program's path first in `command`.
 * @exempt When an operator or a webhook puts a program in front of the command.
 */
import { isInKnownKind } from "../../operators/pod-templates";
import { Container, Report, Severity } from "../../sdk";

export function check(container: Container, report: Report): void {
  const program = container.get("command").at(0);
  if (!program.text.startsWith("-")) return;

  // The flag stays out of the message, since it may carry a password.
  report
    .add(program, `the command of ${container.label} starts with a flag, not a program`)
    .help("move the flags to args, since command replaces the image's entrypoint")
    .atMost(isInKnownKind(container.pod) ? Severity.Error : Severity.Warning);
}
