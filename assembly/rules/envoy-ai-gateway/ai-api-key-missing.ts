/**
 * Finds BackendSecurityPolicies whose Secret lacks the key `apiKey`.
 *
 * The controller reads that key and no other, from the policy's namespace whatever `secretRef.namespace`
 * says. Without it, it logs an error and leaves the backend out of the gateway. A Secret with no keys at
 * all may be filled in later, so that finding is a warning.
 *
 * @severity error
 * @kinds aigateway.envoyproxy.io/BackendSecurityPolicy
 * @reads Secret
 * @checked-against Envoy AI Gateway v1.1.0, at commit c217da8
 * @mend Store the provider's key under `apiKey` in the Secret.
 * @exempt When another controller adds the key to the Secret.
 */
import { Node, Report, Resource, Severity } from "../../sdk";

export function check(policy: Resource, report: Report): void {
  const fields = ["apiKey", "azureAPIKey", "anthropicAPIKey"];
  for (let i = 0; i < fields.length; i++) checkSecret(policy, policy.spec.get(fields[i], "secretRef", "name"), report);
}

function checkSecret(policy: Resource, name: Node, report: Report): void {
  if (name.text == "") return;
  const secrets = report.others.named("Secret", policy.namespace, name.text);
  let keyCount = 0;
  const versions = secrets.few();
  for (let i = 0; i < versions.length; i++) {
    const data = versions[i].root.get("data");
    const stringData = versions[i].root.get("stringData");
    if (data.get("apiKey").isWritten() || stringData.get("apiKey").isWritten()) return;
    keyCount += data.size + stringData.size;
  }
  if (!secrets.isFound() || !secrets.isExhaustive()) return;

  const finding = report
    .add(name, `the Secret ${name.shown} has no key apiKey`)
    .help("store the provider's key under apiKey");
  if (keyCount == 0) finding.atMost(Severity.Warning);
}
