/**
 * Finds containers that set an environment variable you deny, or lack one that you require.
 *
 * Some variables switch off a safeguard or carry long-lived keys, and others are what tracing or a
 * proxy depends on. What `envFrom` brings in cannot be seen, so a container that has it is not
 * reported for a missing variable.
 *
 * @severity error once configured
 * @alias kubewarden:environment-variable
 * @param {string[]} deny Globs for the names that no container may set.
 * @param {string[]} required The names that every regular, init and sidecar container must set.
 * @needs deny required
 * @mend Remove the denied variable from `env`, or add the required one.
 * @exempt For containers that others inject or maintain, such as a service mesh's proxy.
 */
import { Container, matchesAnyGlob, quote, Report, Role } from "../../sdk";

export function check(container: Container, report: Report): void {
  const env = container.get("env");
  const deny = report.parameter("deny").strings();
  const variables = env.items();
  for (let i = 0; i < variables.length; i++) {
    const name = variables[i].get("name");
    if (!name.isString() || !matchesAnyGlob(deny, name.text)) continue;
    report
      .add(name, `${container.label} sets the denied variable ${name.shown}`)
      .help("remove it from env")
      .grantsValueOf(name)
      .grantsValueOf(variables[i]);
  }

  if (!listsWholeEnvironment(container)) return;
  const required = report.parameter("required").strings();
  for (let i = 0; i < required.length; i++) {
    if (env.itemWith("name", required[i]) !== null) continue;
    report
      .add(env, `${container.label} lacks the required variable ${quote(required[i])}`)
      .help("add it to env")
      .identifiedBy(required[i]);
  }
}

function listsWholeEnvironment(container: Container): bool {
  if (container.pod.isPartial || (container.role != Role.Regular && container.role != Role.Init)) return false;
  const env = container.get("env");
  return container.get("envFrom").isEmpty() && (env.isList() || !env.exists());
}
