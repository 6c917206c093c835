/**
 * Finds Certificates that cert-manager's webhook refuses.
 *
 * The schema lets these through: no name to certify, a duration in days or below an hour, a renewal that
 * is not before the expiry, a key size or signature that does not fit the algorithm, an issuer's kind
 * without its group, and a keystore with two passwords or none. The syntax of `literalSubject` and of
 * renewal windows is not checked.
 *
 * @severity error
 * @kinds cert-manager.io/Certificate
 * @checked-against cert-manager v1.21.1
 * @mend Change the field as the help says. Write 90 days as `2160h`.
 * @exempt For a base that an overlay completes.
 */

import { knownTexts, mustBeGoDurations } from "../../rule-helpers/operator-fields";
import { Fields } from "../../rule-helpers/validity/fields";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { isOneOf, Node, Report, Resource } from "../../sdk";
import { goSeconds } from "../../text/durations";

const LONGEST_COMMON_NAME = 64;
const HOUR: f64 = 3600;
const DEFAULT_DURATION: f64 = 2160 * 3600;
const SHORTEST_RENEWAL: f64 = 300;

export function check(certificate: Resource, report: Report): void {
  const spec = Fields.of(certificate, report).at("spec");
  const isPatch = !certificate.spec.has("secretName") && !certificate.spec.has("issuerRef");
  if (!isPatch) {
    spec.mustHave("secretName issuerRef.name");
    spec.mustHaveAny("dnsNames|commonName|ipAddresses|uris|emailAddresses|otherNames|literalSubject");
    checkKey(spec);
    checkRenewal(spec, certificate.spec);
  }
  knownTexts(spec.at("secretName")).mustBe(Syntax.DnsSubdomain);
  knownTexts(spec.at("issuerRef").where("group", "unset cert-manager.io").at("kind"))
    .filter((kind) => !isOneOf(kind.text, "Issuer ClusterIssuer"))
    .reject("is no kind of cert-manager's", "use Issuer or ClusterIssuer, or give the group of an external issuer");
  checkNames(spec);
  mustBeGoDurations(spec.at("duration|renewBefore"));
  spec.at("revisionHistoryLimit").mustBeWithin(1);
  spec.mustNotRepeat("additionalOutputFormats[].type");
  checkSecret(spec);
  spec.at("renewal").mustHave("policy");
  spec.at("renewal").where("policy", "Disabled").at("windows").needs("the policy RenewBefore");
}

function checkNames(spec: Fields): void {
  spec.mustHaveAtMostOne("literalSubject|commonName");
  spec.where("literalSubject", "set").at("subject.*").reject("cannot go with literalSubject", "keep one of them");
  knownTexts(spec.at("commonName"))
    .filter((name) => name.dataSize > LONGEST_COMMON_NAME)
    .reject(`is longer than ${LONGEST_COMMON_NAME} bytes`, "shorten it, or leave it out and use dnsNames");
  knownTexts(spec.at("ipAddresses[]")).mustBe(Syntax.Address);
  knownTexts(spec.at("emailAddresses[]"))
    .filter((address) => address.text.indexOf("@") < 1 || address.text.endsWith("@") || address.text.endsWith(">"))
    .reject("is no bare email address", "write it like name@example.com");
  spec.at("otherNames[]").mustHave("oid utf8Value");
  spec.where("isCA", "unset false").at("nameConstraints").needs("isCA: true");
  spec.at("nameConstraints").mustHaveAny("permitted|excluded");
}

function checkKey(spec: Fields): void {
  const sized = spec.filter((node) => node.get("privateKey", "size").number > 0);
  sized.where("privateKey.algorithm", "unset RSA").at("privateKey.size").mustBeWithin(2048, 8192);
  sized
    .where("privateKey.algorithm", "ECDSA")
    .at("privateKey.size")
    .filter((size) => !isOneOf(size.scalar, "256 384 521"))
    .reject("is no size of an ECDSA key", "use 256, 384 or 521");
  knownTexts(spec.at("privateKey.algorithm")).mustBeOneOf("RSA ECDSA Ed25519");
  mustSignWith(spec, "unset RSA", "SHA256WithRSA SHA384WithRSA SHA512WithRSA");
  mustSignWith(spec, "ECDSA", "ECDSAWithSHA256 ECDSAWithSHA384 ECDSAWithSHA512");
  mustSignWith(spec, "Ed25519", "PureEd25519");
}

function mustSignWith(spec: Fields, algorithms: string, signatures: string): void {
  knownTexts(spec.where("privateKey.algorithm", algorithms).at("signatureAlgorithm")).mustBeOneOf(signatures);
}

/** No comparison holds with NaN, which stands for a duration that is unknown or wrong. */
function checkRenewal(spec: Fields, node: Node): void {
  const duration = node.get("duration");
  const renewal = node.get("renewBefore");
  if (!duration.exists() && !renewal.exists()) return;
  const lifetime = duration.exists() ? goSeconds(duration.text) : DEFAULT_DURATION;
  if (lifetime < HOUR) spec.fault(duration, "is shorter than 1h", "raise it");
  spec.mustHaveAtMostOne("renewBefore|renewBeforePercentage");
  const lead = goSeconds(renewal.text);
  if (lead < SHORTEST_RENEWAL) spec.fault(renewal, "is shorter than 5m", "raise it");
  else if (lead >= lifetime)
    spec.fault(
      renewal,
      "is not shorter than the duration",
      "lower it, or raise the duration, which is 2160h by default",
    );

  const percentage = node.get("renewBeforePercentage");
  if (percentage.number <= 0 || (lifetime * (100 - percentage.number)) / 100 < SHORTEST_RENEWAL)
    spec.fault(percentage, "is not above 0, or leaves less than 5m of the duration", "choose a value such as 33");
}

function checkSecret(spec: Fields): void {
  const template = spec.at("secretTemplate");
  knownTexts(template.at("labels").keys).mustBe(Syntax.LabelKey);
  knownTexts(template.at("labels.*")).mustBe(Syntax.LabelValue);
  const annotations = knownTexts(template.at("annotations").keys);
  annotations.mustBe(Syntax.AnyCaseKey);
  annotations
    .filter((key) => key.text.startsWith("cert-manager.io/") && !key.is("cert-manager.io/allow-direct-injection"))
    .reject("is cert-manager's own", "remove it");
  spec.at("keystores.jks|pkcs12").mustHaveExactlyOne("passwordSecretRef|password");
}
