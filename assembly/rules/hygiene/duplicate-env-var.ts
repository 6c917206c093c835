/**
 * Finds containers that set an environment variable more than once.
 *
 * The last value wins, so an edit to the first does nothing, and server-side apply refuses the list.
 * A later value that builds on the earlier one with `$(NAME)` is left alone.
 *
 * @severity warning
 * @alias kube-linter:duplicate-env-var kube-score:environment-variable-key-duplication
 * @alias kubescape:C-0295
 * @fix unsafe On an object that already exists, `kubectl apply` may drop both entries.
 * @mend Keep only the last entry. After applying that to a live object, check that the variable is still there.
 * @exempt When a chart appends your value after its own and offers no other way to override it.
 */
import { Container, Node, Patch, quote, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  const variables = container.get("env").items();
  if (variables.length < 2) return;
  const latest = new Map<string, Node>();
  // The names whose latest entry a later one has taken a value from.
  const used = new Set<string>();
  for (let i = 0; i < variables.length; i++) {
    const variable = variables[i];
    const name = variable.get("name").text;
    if (name == "") continue;
    if (latest.has(name) && !variable.get("value").text.includes(`$(${name})`)) {
      const finding = report
        .add(variable.get("name"), `${container.label} sets the variable ${quote(name)} again`)
        .help("remove the earlier entry, which this one overrides");
      if (!used.has(name)) finding.unsafeFix(Patch.remove(latest.get(name)));
    }
    const pieces = variable.get("value").text.split("$(");
    for (let j = 1; j < pieces.length; j++) used.add(pieces[j].substring(0, pieces[j].indexOf(")")));
    used.delete(name);
    latest.set(name, variable);
  }
}
