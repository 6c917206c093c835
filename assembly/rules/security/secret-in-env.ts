/**
 * Finds passwords, tokens and private keys that are written into environment variables.
 *
 * Whoever can read the manifest, its history or the pod can read them. A variable counts if it
 * holds a private key, or if its name ends in a word such as `PASSWORD`, `TOKEN`, `SECRET` or
 * `API_KEY` and its value is no switch, path, placeholder or reference to a secret store.
 *
 * @severity warning
 * @alias chant:WK8005 kube-linter:env-var-secret polaris:sensitiveContainerEnvVar
 * @alias kubewarden:env-variable-secrets-scanner
 * @alias kubescape:C-0012 kubescape:C-0259
 * @yields-to api-key-in-env
 * @mend Put the value in a Secret, and read it with `valueFrom.secretKeyRef` or from a mounted file.
 * If the manifest was ever shared, change the secret too.
 * @exempt When the value is public, or guards only a throwaway test service.
 */
import { describeSecret } from "../../rule-helpers/literal-secret";
import { Container, Node, quote, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  const variables = container.get("env").items();
  let names: Set<string> | null = null;
  for (let i = 0; i < variables.length; i++) {
    const value = variables[i].get("value");
    if (!value.isString()) continue;
    const name = variables[i].get("name").text;
    const secret = describeSecret(name, value.text);
    if (secret == "") continue;
    // Beside a secret key, an access key is only the user's name.
    if (name.endsWith("ACCESS_KEY")) {
      if (names === null) names = namesOf(variables);
      if (names.has(name.replace("ACCESS_KEY", "SECRET_KEY"))) continue;
    }

    report
      .add(value, `${container.label} has ${secret} in the variable ${quote(name)}`)
      .help("move the value to a Secret and use valueFrom.secretKeyRef");
  }
}

function namesOf(variables: Node[]): Set<string> {
  const names = new Set<string>();
  for (let i = 0; i < variables.length; i++) names.add(variables[i].get("name").text);
  return names;
}
