/**
 * Finds SecretStores and ClusterSecretStores that the operator's webhook refuses.
 *
 * A store has one provider. A SecretStore cannot take its credentials from another namespace, and with some
 * providers a ClusterSecretStore must say in which namespace they are. That is checked for AWS, Azure,
 * Google, Vault, OpenBao, 1Password, Doppler, GitLab, IBM, Oracle, Keeper and Chef. The providers' other
 * demands are not.
 *
 * @severity error
 * @kinds external-secrets.io/SecretStore external-secrets.io/ClusterSecretStore
 * @checked-against External Secrets v2.9.0
 * @mend Keep one provider. Give the credentials a `namespace` in a ClusterSecretStore, and none in a
 * SecretStore.
 * @exempt When the store is put into another namespace as it is applied.
 */
import { knownTexts, mustBeGoDurations } from "../../rule-helpers/operator-fields";
import { isLiteral } from "../../rule-helpers/references";
import { Fields } from "../../rule-helpers/validity/fields";
import { Report, Resource } from "../../sdk";

/** In a ClusterSecretStore, these references need a namespace. */
const NEEDING_NAMESPACE = `\
onepassword|doppler|ibm|oracle|chef.auth.secretRef.* onepasswordSDK.auth.serviceAccountSecretRef \
doppler.auth.oidcConfig.serviceAccountRef gitlab.auth.SecretRef.accessToken keepersecurity.authRef`;
/** Without one, these mean the namespace of each ExternalSecret. */
const TAKING_NAMESPACE = `\
aws|gcpsm.auth.secretRef.* aws.auth.jwt.serviceAccountRef gcpsm.auth.workloadIdentity.serviceAccountRef \
azurekv.authSecretRef.clientId|clientSecret azurekv.serviceAccountRef vault|openBao.auth.tokenSecretRef \
vault|openBao.auth.appRole|userPass.secretRef|roleRef vault.auth.cert|jwt|ldap|kubernetes.secretRef|serviceAccountRef \
vault.auth.jwt.kubernetesServiceAccountToken.serviceAccountRef vault.auth.iam.secretRef|jwt.*`;

export function check(store: Resource, report: Report): void {
  const spec = Fields.of(store, report).at("spec");
  mustBeGoDurations(spec.at("refreshInterval").filter((interval) => !interval.isEmpty()));
  const provider = spec.at("provider");
  const count = provider.at("*").nodes.length;
  if (count != 1 && store.spec.get("provider").isMap())
    spec.faultUnshown(store.spec.get("provider"), `has ${count} providers`, "keep exactly one");

  const needing = atEach(provider, NEEDING_NAMESPACE);
  if (store.kind == "ClusterSecretStore") needing.mustHave("namespace");
  else if (isLiteral(store.namespace)) {
    const namespaces = knownTexts(needing.and(atEach(provider, TAKING_NAMESPACE)).at("namespace")).nodes;
    for (let i = 0; i < namespaces.length; i++) {
      if (!namespaces[i].is(store.namespace))
        spec.fault(namespaces[i], "is not the store's own", "move the credentials, or use a ClusterSecretStore");
    }
  }
}

function atEach(fields: Fields, paths: string): Fields {
  const each = paths.split(" ");
  let found = fields.over(null);
  for (let i = 0; i < each.length; i++) found = found.and(fields.at(each[i]));
  return found;
}
