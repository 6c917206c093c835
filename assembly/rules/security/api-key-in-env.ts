/**
 * Finds environment variables that hold an API key of a well-known form.
 *
 * Whoever can read the manifest, its history or the pod can use the account. The forms are those of
 * AWS, GitHub, Google, SendGrid, Slack and Stripe's secret keys. One that looks like a placeholder
 * is reported as information only.
 *
 * @severity error
 * @alias chant:WK8041
 * @alias kubescape:C-0012 kubescape:C-0259
 * @mend Revoke the key. Put a new one in a Secret, and read it with `valueFrom.secretKeyRef`.
 * @exempt For a key that is meant to be public, such as a Google browser key that is tied to your site.
 */
import { apiKeyKind, Container, isPlaceholder, quote, Report, Severity } from "../../sdk";

export function check(container: Container, report: Report): void {
  const variables = container.get("env").items();
  for (let i = 0; i < variables.length; i++) {
    const value = variables[i].get("value");
    const key = value.text.trim();
    const kind = apiKeyKind(key);
    if (kind == "") continue;

    const place = `in the variable ${quote(variables[i].get("name").text)}`;
    if (isPlaceholder(key) || key.includes("$(")) {
      report
        .add(value, `${container.label} has a placeholder for ${kind} ${place}`)
        .help("keep the real key in a Secret and use valueFrom.secretKeyRef")
        .atMost(Severity.Info);
    } else {
      report
        .add(value, `${container.label} has ${kind} ${place}`)
        .help("revoke the key, put a new one in a Secret and use valueFrom.secretKeyRef");
    }
  }
}
