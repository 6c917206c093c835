/**
 * Finds PEM and PGP private keys in ConfigMaps.
 *
 * Far more people may read ConfigMaps than Secrets, and clusters seldom encrypt them at rest. A key's
 * first line with no key after it, as in a script or a template, is reported as information only.
 *
 * @severity error
 * @kinds ConfigMap
 * @configmap-text PRIVATE KEY
 * @alias chant:WK8042
 * @alias kubescape:C-0012
 * @mend Replace the key, and keep the new one in a Secret. A projected volume can mount it beside the
 * ConfigMap's files.
 * @exempt For a throwaway key that guards nothing, such as a test fixture.
 */
import { decodeBase64, holdsPrivateKey, holdsPrivateKeyBody, Node, quote, Report, Resource, Severity } from "../../sdk";

export function check(configMap: Resource, report: Report): void {
  const texts = configMap.root.get("data").entries();
  for (let i = 0; i < texts.length; i++) checkEntry(texts[i], texts[i].text, report);

  const binaries = configMap.root.get("binaryData").entries();
  for (let i = 0; i < binaries.length; i++) {
    const decoded = decodeBase64(binaries[i].text);
    if (decoded !== null) checkEntry(binaries[i], decoded, report);
  }
}

function checkEntry(entry: Node, content: string, report: Report): void {
  if (!holdsPrivateKey(content)) return;
  const label = `the entry ${quote(entry.key)}`;
  if (holdsPrivateKeyBody(content)) {
    report.add(entry, `${label} holds a private key`).help("replace the key and keep the new one in a Secret");
  } else {
    report
      .add(entry, `${label} holds the first line of a private key`)
      .help("use a Secret if a key is filled in here")
      .atMost(Severity.Info);
  }
}
