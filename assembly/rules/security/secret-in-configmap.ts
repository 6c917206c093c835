/**
 * Finds ConfigMap entries that look like passwords, tokens or private keys.
 *
 * Far more people may read ConfigMaps than Secrets. The test is that of `secret-in-env`, on each key
 * of `data`. Settings within a file that an entry holds are not read.
 *
 * @severity warning
 * @kinds ConfigMap
 * @alias polaris:sensitiveConfigmapContent
 * @alias trivy:KSV-0109 kubescape:C-0012
 * @yields-to private-key-in-configmap
 * @mend Move the entry to a Secret. If the manifest was ever shared, change the secret too.
 * @exempt When the value is public, or is the name of a Secret.
 */
import { describeSecret } from "../../rule-helpers/literal-secret";
import { quote, Report, Resource } from "../../sdk";

export function check(configMap: Resource, report: Report): void {
  const entries = configMap.root.get("data").entries();
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    const secret = describeSecret(entry.key, entry.text);
    if (secret != "") report.add(entry, `the entry ${quote(entry.key)} holds ${secret}`).help("move it to a Secret");
  }
}
