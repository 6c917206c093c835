/**
 * Finds images that are not pinned by digest.
 *
 * Whoever can push to the registry can move a tag, and nodes then run other code than was reviewed.
 * The rule needs no parameters: give it a severity to turn it on.
 *
 * @severity error once configured
 * @alias checkov:CKV_K8S_43 kubescape:C-0306
 * @param {string[]} exempt Patterns, as in `image-not-allowed`, for images that need no digest.
 * @image-part tag
 * @mend Append the digest, as in `app:1.4.2@sha256:…`. Renovate and Dependabot keep it up to date.
 * @exempt For registries whose tags are immutable, and for images that a later step of the pipeline pins.
 */
import { imagesPulledBy } from "../../rule-helpers/pulled-images";
import { Image, matchesAnyImagePattern, Pod, Report } from "../../sdk";

/** Istio's injector replaces this image. */
const ISTIO_PLACEHOLDER = "auto";

export function check(pod: Pod, report: Report): void {
  const exempt = report.parameter("exempt").strings();
  const images = imagesPulledBy(pod);
  for (let i = 0; i < images.length; i++) {
    const reference = images[i].reference;
    const image = Image.parse(reference.text);
    if (image === null || image.digest != "") continue;
    if (reference.is(ISTIO_PLACEHOLDER) || matchesAnyImagePattern(exempt, image)) continue;
    report
      .add(reference, `${images[i].user} uses ${reference.shown}, which has no digest`)
      .help("append @sha256: and the image's digest");
  }
}
