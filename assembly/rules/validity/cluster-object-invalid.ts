/**
 * Finds Nodes, Leases, certificate requests and revisions that the API server rejects.
 *
 * Programs write most of these. A node's taints differ in key or effect, a lease lasts at least a second,
 * and a request holds a certificate request in PEM, for a signer such as `example.com/signer`.
 *
 * @severity error
 * @kinds v1/Node coordination.k8s.io/v1/Lease certificates.k8s.io/v1/CertificateSigningRequest
 * apps/v1/ControllerRevision
 * @scope files
 * @scope unvalidated
 * @mend Change the field as the finding says.
 * @exempt When a later step fills the field in.
 */
import { isDnsLabel, isDnsSubdomain } from "../../kubernetes/label-syntax";
import { Fields } from "../../rule-helpers/validity/fields";
import { holdsPem } from "../../rule-helpers/validity/secret-data";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { decodeBase64, Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const spec = object.at("spec");
  spec.at("taints[].key").mustBe(Syntax.LabelKey);
  spec.at("taints[].value").mustBe(Syntax.LabelValue);
  spec.mustNotRepeat("taints[].key", (taint) => taint.get("effect").text);

  spec.at("leaseDurationSeconds").mustBeWithin(1);
  spec.at("leaseTransitions").mustBeWithin(0);
  object.inKind("ControllerRevision").mustHave("data");
  object.at("revision").mustBeAtLeast(0);

  const request = spec.inKind("CertificateSigningRequest");
  request.mustHave("usages");
  request.mustNotRepeat("usages[]");
  request.at("expirationSeconds").mustBeWithin(600);
  request.at("signerName").mustSatisfy(isSignerName, "is no signer", "write it like example.com/signer");
  const pem = resource.spec.get("request");
  const text = decodeBase64(pem.text);
  if (pem.text != "" && text !== null && !holdsPem(text, "CERTIFICATE REQUEST"))
    object.faultUnshown(pem, "is no certificate request in PEM", "encode what openssl req writes");
}

function isSignerName(name: string): bool {
  if (name == "") return true;
  const parts = name.split("/");
  const labels = parts[0].split(".");
  const isOwnable = parts.length == 2 && name != "kubernetes.io/legacy-unknown";
  return isOwnable && labels.length >= 2 && labels.every((label) => isDnsLabel(label)) && isDnsSubdomain(parts[1]);
}
