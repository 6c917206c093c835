/**
 * Finds images that your allow list lacks, or that your deny list has.
 *
 * Only registries that you control are scanned, mirrored and kept. Containers and image volumes are
 * checked by their full names: `nginx` is `docker.io/library/nginx:latest`.
 *
 * A pattern is a glob such as `ghcr.io/acme/*`, `*.acme.io` or `nginx:1.*`. Host, port, repository
 * and tag are matched apart, so `acme.io` admits neither `acme.io.example` nor `example.com/acme.io`.
 * In `allow`, a `*` in a host stays within one label, but a leading `*.` takes any subdomain. `deny`
 * also catches other spellings of a registry, such as the port 443.
 *
 * @severity error once configured
 * @alias kubewarden:trusted-repos
 * @alias trivy:KSV-0032 trivy:KSV-0033 trivy:KSV-0034 trivy:KSV-0035 trivy:KSV-0125 kubescape:C-0001
 * @alias kubescape:C-0078
 * @param {string[]} allow If there are any, an image must be a valid reference that matches one.
 * @param {string[]} deny No image may match one of these, even if `allow` has it.
 * @needs allow deny
 * @mend Copy the image to an allowed registry, and refer to the copy.
 * @exempt For namespaces whose add-ons the cluster's provider installs from its own registry.
 */

import { imagesPulledBy, PulledImage } from "../../rule-helpers/pulled-images";
import { Image, matchesAnyImagePattern, matchesImagePatternBroadly, Pod, quote, Report } from "../../sdk";
import { quotedChoices } from "../../text/strings";

export function check(pod: Pod, report: Report): void {
  const allow = report.parameter("allow").strings();
  const deny = report.parameter("deny").strings();
  const images = imagesPulledBy(pod);
  for (let i = 0; i < images.length; i++) checkImage(images[i], allow, deny, report);
}

function checkImage(pulled: PulledImage, allow: string[], deny: string[], report: Report): void {
  const image = Image.parse(pulled.reference.text);
  const uses = `${pulled.user} uses ${pulled.reference.shown}`;
  for (let i = 0; image !== null && i < deny.length; i++) {
    if (!matchesImagePatternBroadly(deny[i], image)) continue;
    report.add(pulled.reference, `${uses}, which ${quote(deny[i])} denies`).help("use an image that is not denied");
    return;
  }
  if (allow.length == 0 || (image !== null && matchesAnyImagePattern(allow, image))) return;
  report
    .add(pulled.reference, `${uses}, which is ${image === null ? "no valid image reference" : "not an allowed image"}`)
    .help(`use an image that matches ${quotedChoices(allow)}`);
}
