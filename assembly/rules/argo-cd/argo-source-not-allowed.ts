/**
 * Finds Applications with a repository that their AppProject does not allow.
 *
 * Argo CD sets the condition `InvalidSpecError`, and syncs nothing. It compares URLs without case and a
 * final `.git`, and in `sourceRepos` a single `*` stops at a slash unless it stands alone. A repository
 * whose Secret names the project is allowed too. Where `argocd-cm` has global projects, nothing is judged.
 *
 * @severity error if complete
 * @kinds argoproj.io/Application argoproj.io/ApplicationSet
 * @reads argoproj.io/AppProject ConfigMap Secret any
 * @checked-against Argo CD at commit 37ee009 (3.6.0 in development)
 * @mend Add the repository to the project's `sourceRepos`, or correct `repoURL`.
 * @exempt When `argocd repo add --project` registers the repository, declare Secrets under `elsewhere`.
 */
import { isDenial, Match, matchPattern, projectsNamed, secretsOf } from "../../rule-helpers/argo-projects";
import { valueIn } from "../../rule-helpers/argo-secrets";
import { ArgoApplication, holdsVariable, lowerCase, Others, Report, Resource, select } from "../../sdk";

export function check(application: ArgoApplication, report: Report): void {
  const name = application.spec.get("project");
  const projects = projectsNamed(name.text, report.others);
  const sources = application.sources.concat(select(application.spec, "sourceHydrator.drySource|syncSource"));
  for (let i = 0; i < sources.length && projects.length > 0; i++) {
    const url = sources[i].get("repoURL");
    let isRefused = url.text != "" && !holdsVariable(url.text);
    for (let j = 0; j < projects.length; j++) isRefused = isRefused && refuses(projects[j], url.text, report.others);
    if (!isRefused) continue;
    report
      .add(url, `the project ${name.shown} does not allow the repository ${url.shown}`)
      .help("add it to the project's sourceRepos, or correct the URL");
  }
}

function refuses(project: Resource, url: string, others: Others): bool {
  const listed = project.spec.get("sourceRepos");
  if (listed.isString()) return false;
  const patterns = listed.strings();
  let best = Match.No;
  for (let i = 0; i < patterns.length; i++) {
    const match = matchRepository(patterns[i], url);
    if (match == Match.No && isDenial(patterns[i])) return true;
    best = max(best, match);
  }
  if (best != Match.No) return false;
  const secrets = secretsOf(project, "repository", others);
  if (secrets === null) return false;
  for (let i = 0; i < secrets.length; i++) {
    if (matchRepository(valueIn(secrets[i], "url"), url) != Match.No) return false;
  }
  return true;
}

function matchRepository(pattern: string, url: string): Match {
  if (holdsVariable(pattern)) return Match.Maybe;
  const glob = isDenial(pattern) ? `!${normalised(pattern.substring(1))}` : normalised(pattern);
  return matchPattern(glob, normalised(url), true);
}

/** Both `git@host:path` and `ssh://git@host/path` become `git@host/path`. */
function normalised(written: string): string {
  let url = lowerCase(written.trim());
  const user = url.substring(0, url.indexOf("@"));
  if (url.startsWith("ssh://")) url = url.substring("ssh://".length);
  else if (url.includes("@") && !user.includes("/") && !user.includes(":")) url = url.replace(":", "/");
  return url.endsWith(".git") ? url.slice(0, -".git".length) : url;
}
