/**
 * Finds containers that tell git-sync to run another program in place of `git`.
 *
 * git-sync runs whatever `GITSYNC_GIT` or `--git` names, with the repository's credentials and the pod's token. It
 * is a way to run any code from a manifest that seems only to fetch files.
 *
 * @severity info
 * @alias checkov:CKV_K8S_159
 * @mend Remove the setting. `--git-config` passes options to Git.
 * @exempt For an image of your own that keeps Git in another place.
 */
import { Container, isOneOf, Node, Report } from "../../sdk";

export function check(container: Container, report: Report): void {
  const variables = container.get("env").items();
  for (let i = 0; i < variables.length; i++) {
    const name = variables[i].get("name").text;
    if (isOneOf(name, "GITSYNC_GIT GIT_SYNC_GIT") && !variables[i].get("value").is("git"))
      reportSetting(container, variables[i], name, report);
  }
  const image = container.image;
  if (image === null || image.baseName != "git-sync") return;
  const words = container.get("command").items().concat(container.get("args").items());
  for (let i = 0; i < words.length; i++) {
    const word = words[i].text;
    const flag = word == "--git" && i + 1 < words.length ? `--git=${words[i + 1].text}` : word;
    if (flag.startsWith("--git=") && flag != "--git=git") reportSetting(container, words[i], "--git", report);
  }
}

function reportSetting(container: Container, node: Node, setting: string, report: Report): void {
  report.add(node, `${container.label} replaces git-sync's git command with ${setting}`).help("remove it");
}
