/**
 * Finds production Applications that prune automatically.
 *
 * One bad commit, such as a moved folder, then deletes live objects with nobody asked. An Application
 * counts as production if its name, namespace or destination namespace has the word `prod` or
 * `production`, other than after `non` or `pre`.
 *
 * @severity warning
 * @kinds argoproj.io/Application
 * @alias chant:ARGO001
 * @checked-against Argo CD at commit 37ee009 (3.6.0 in development)
 * @mend Set `syncPolicy.automated.prune` to false, and prune in a sync that a person starts.
 * @exempt When Git is meant to be the whole truth, and objects that hold data carry the sync option
 * `Prune=false` or `Prune=confirm`.
 */
import { isAlphanumeric, isOneOf, quote, Report, Resource, wordsOf } from "../../sdk";

export function check(application: Resource, report: Report): void {
  const automated = application.spec.get("syncPolicy", "automated");
  const prune = automated.get("prune");
  if (!prune.isTrue() || automated.get("enabled").isFalse()) return;

  const names = [application.name, application.spec.get("destination", "namespace").text, application.namespace];
  const production = names.findIndex((name) => namesProduction(name));
  if (production < 0) return;

  report
    .add(prune, `the Application prunes automatically, and ${quote(names[production])} suggests production`)
    .help("set prune: false and prune in a manual sync");
}

function namesProduction(name: string): bool {
  return wordsOf(name, isAlphanumeric).some(
    (word, i, words) => isOneOf(word, "prod production") && (i == 0 || !isOneOf(words[i - 1], "non pre")),
  );
}
