/**
 * Finds HelmRepositories whose `type` does not fit their URL.
 *
 * Flux needs `type: oci` for an `oci://` URL, and for no other. The API server accepts the mismatch, and
 * every release of the repository's charts then fails.
 *
 * @severity error
 * @kinds source.toolkit.fluxcd.io/HelmRepository
 * @fix unsafe Releases that were stuck start to install.
 * @checked-against Flux's source-controller at commit 39b711b (after v1.9.0)
 * @mend For a registry, set `type: oci` and an `oci://` URL. For a repository with an `index.yaml`, remove
 * `type`.
 * @exempt For a patch or base whose other half comes from an overlay.
 */
import { Patch, Report, Resource } from "../../sdk";

export function check(repository: Resource, report: Report): void {
  const type = repository.spec.get("type");
  const url = repository.spec.get("url");
  if (url.text.startsWith("oci://") && (type.isEmpty() || type.is("default"))) {
    report
      .add(type, "the HelmRepository has an oci:// URL, but not type: oci")
      .help("set type: oci")
      .unsafeFix(Patch.setString(type, "oci"));
  } else if (type.is("oci") && (url.text.startsWith("https://") || url.text.startsWith("http://"))) {
    report
      .add(url, "the HelmRepository has type: oci, but its URL does not start with oci://")
      .help("write a registry's URL with oci://, or else remove type");
  }
}
