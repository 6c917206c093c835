/**
 * Finds Applications whose `path` is no folder of their repository.
 *
 * Argo CD then cannot render the Application, as happens when a folder is renamed. The rule looks only in
 * the checkouts that `wardpack.yaml` maps, such as `repositories: {"https://git.example/shop": .}`, with
 * paths relative to that file. One entry serves every spelling of the URL, over SSH or HTTPS. The rule
 * sees the checkout as it is, whatever `targetRevision` says.
 *
 * @severity warning
 * @kinds argoproj.io/Application argoproj.io/ApplicationSet
 * @scope files
 * @alias chant:ARGO005
 * @checked-against Argo CD at commit 37ee009 (3.6.0 in development)
 * @mend Correct `path`, which starts at the repository's root, or add the folder.
 * @exempt When the Application follows another revision than the checkout, such as a branch of rendered
 * manifests.
 */
import { ArgoApplication, checkoutLacksFolder, holdsVariable, Report } from "../../sdk";

export function check(application: ArgoApplication, report: Report): void {
  const sources = application.sources;
  for (let i = 0; i < sources.length; i++) {
    const path = sources[i].get("path");
    if (path.text == "" || holdsVariable(path.text) || !sources[i].get("chart").isEmpty()) continue;
    if (!checkoutLacksFolder(sources[i].get("repoURL").text, path.text)) continue;
    report
      .add(path, `the path ${path.shown} is no folder in the repository's checkout`)
      .help("correct it, starting from the repository's root");
  }
}
