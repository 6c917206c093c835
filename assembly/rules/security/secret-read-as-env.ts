/**
 * Finds containers that read Secrets into environment variables.
 *
 * The environment passes to child processes and often ends up in crash reports. Unlike a mounted
 * file, it also keeps the old value when the Secret changes.
 *
 * @severity off
 * @alias kube-linter:read-secret-from-env-var
 * @alias checkov:CKV_K8S_35 kubescape:C-0207
 * @mend Mount the Secret as a volume, and have the program read the file.
 * @exempt For programs that take secrets from the environment only.
 */
import { Container, quote, Report, select } from "../../sdk";

export function check(container: Container, report: Report): void {
  const keys = select(container.node, "env[].valueFrom.secretKeyRef");
  const references = keys.concat(select(container.node, "envFrom[].secretRef"));
  for (let i = 0; i < references.length; i++) {
    if (!references[i].isMap()) continue;
    const secret = quote(references[i].get("name").scalar);
    report
      .add(references[i], `${container.label} reads the Secret ${secret} into its environment`)
      .help("mount the Secret as a volume and read the file")
      .grantsValueOf(references[i].get("name"))
      .grants("key", [references[i].has("key") ? references[i].get("key").text : "*"]);
  }
}
