/**
 * Finds Issuers and ClusterIssuers that cert-manager's webhook refuses.
 *
 * The schema lets these through: no type of issuer or two, a solver with no type or two, two ways to name
 * an ingress class, credentials that are missing or given twice, and a reference to a Secret without its
 * key. The contents of a `caBundle` are not checked.
 *
 * @severity error
 * @kinds cert-manager.io/Issuer cert-manager.io/ClusterIssuer
 * @checked-against cert-manager v1.21.1
 * @mend Change the field as the help says. For both kinds of challenge, list two solvers.
 * @exempt For a base that an overlay completes.
 */
import { knownTexts } from "../../rule-helpers/operator-fields";
import { Fields } from "../../rule-helpers/validity/fields";
import { Syntax, stepsBack } from "../../rule-helpers/validity/syntax";
import { isOneOf, Report, Resource, upperCase } from "../../sdk";

export function check(issuer: Resource, report: Report): void {
  const spec = Fields.of(issuer, report).at("spec");
  spec.mustHaveExactlyOne("acme|ca|selfSigned|vault|venafi");
  checkAcme(spec.at("acme"));
  spec.at("ca").mustHave("secretName");
  checkVault(spec.at("vault"));

  const venafi = spec.at("venafi");
  venafi.mustHave("zone");
  venafi.mustHaveExactlyOne("tpp|cloud|ngts");
  venafi.at("tpp").mustHave("url");
  venafi.at("tpp").mustHaveAtMostOne("caBundle|caBundleSecretRef");
  venafi.at("ngts").mustHave("tsgID credentialsRef.name");
}

function checkAcme(acme: Fields): void {
  // A patch has no more than one of these.
  acme
    .filter((node) => i32(node.has("server")) + i32(node.has("privateKeySecretRef")) + i32(node.has("solvers")) > 1)
    .mustHave("server privateKeySecretRef.name");
  acme.where("skipTLSVerify", "true").mustHaveAtMostOne("caBundle|skipTLSVerify");
  acme.at("externalAccountBinding").mustHave("keyID keySecretRef.name keySecretRef.key");

  const solvers = acme.at("solvers[]");
  solvers.mustHaveExactlyOne("http01|dns01");
  const http = solvers.at("http01");
  http.mustHaveExactlyOne("ingress|gatewayHTTPRoute");
  http.at("ingress").mustHaveAtMostOne("ingressClassName|class|name");
  knownTexts(http.at("ingress.ingressClassName")).mustBe(Syntax.DnsSubdomain);
  knownTexts(http.at("ingress|gatewayHTTPRoute.serviceType")).mustBeOneOf("ClusterIP NodePort");
  checkDns(solvers.at("dns01"));
}

function checkDns(dns: Fields): void {
  dns.mustHaveAny("akamai|azureDNS|cloudDNS|cloudflare|route53|acmeDNS|digitalocean|rfc2136|webhook");
  dns.mustHaveAtMostOne("akamai|azureDNS|cloudDNS|cloudflare|route53|digitalocean|rfc2136|webhook");
  // The webhook lets acmeDNS stand beside the other providers.
  dns.where("acmeDNS", "set").at("digitalocean|rfc2136|webhook").reject("cannot go with acmeDNS", "keep one of them");
  dns
    .at("akamai|cloudDNS|cloudflare|acmeDNS|digitalocean|azureDNS.*")
    .filter((field) => field.key.endsWith("SecretRef"))
    .and(dns.at("route53.accessKeyIDSecretRef"))
    .mustHave("name key");
  dns.at("akamai").mustHave("serviceConsumerDomain");
  dns.at("acmeDNS").mustHave("host");
  dns.at("cloudDNS").mustHave("project");
  dns.at("webhook").mustHave("solverName");
  dns.at("route53").mustHaveAtMostOne("accessKeyID|accessKeyIDSecretRef");

  const cloudflare = dns.at("cloudflare");
  cloudflare.mustHaveExactlyOne("apiTokenSecretRef|apiKeySecretRef");
  cloudflare.where("apiKeySecretRef", "set").where("apiTokenSecretRef", "unset").mustHave("email");

  const azure = dns.at("azureDNS");
  azure.mustHave("subscriptionID resourceGroupName");
  const principals = azure.filter(
    (node) => node.has("clientSecretSecretRef") || `${node.get("clientID").text}${node.get("tenantID").text}` != "",
  );
  principals.mustHave("clientID clientSecretSecretRef tenantID");
  principals.at("managedIdentity").reject("cannot go with a service principal", "keep one of them");
  azure.at("managedIdentity").mustHaveAtMostOne("clientID|resourceID");
  azure.at("managedIdentity").where("tenantID", "set").mustHave("clientID");

  const rfc2136 = dns.at("rfc2136");
  rfc2136.mustHave("nameserver");
  rfc2136.where("tsigKeyName", "set").mustHave("tsigSecretSecretRef.name tsigSecretSecretRef.key");
  rfc2136.where("tsigSecretSecretRef.key", "set").mustHave("tsigKeyName");
  knownTexts(rfc2136.at("tsigAlgorithm"))
    .filter((algorithm) => !isOneOf(upperCase(algorithm.text), "HMACMD5 HMACSHA1 HMACSHA256 HMACSHA512"))
    .reject("is not supported", "use HMACMD5, HMACSHA1, HMACSHA256 or HMACSHA512");
}

function checkVault(vault: Fields): void {
  vault.where("auth", "set").mustHave("server path");
  vault.mustHaveAtMostOne("caBundle|caBundleSecretRef");
  vault.where("clientCertSecretRef", "set").mustHave("clientKeySecretRef");
  vault.where("clientKeySecretRef", "set").mustHave("clientCertSecretRef");
  const auth = vault.at("auth");
  auth.mustHaveAny("tokenSecretRef|appRole|kubernetes|clientCertificate|aws");
  auth.at("appRole").mustHave("roleId secretRef.name");
  auth.at("kubernetes|aws").mustHave("role");
  auth.at("kubernetes").mustHaveExactlyOne("secretRef|serviceAccountRef");
  auth.at("aws").where("serviceAccountRef", "set").mustHave("iamRoleArn");
  vault
    .at("path")
    .and(auth.at("*.path|mountPath"))
    .filter((path) => stepsBack(path.text))
    .reject("has a step ..", "give the path from the root of Vault");
}
