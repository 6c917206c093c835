/**
 * Finds objects of a kind that the AppProject of their Application does not allow.
 *
 * Argo CD fails the whole sync. A project allows no cluster-wide kind unless it lists it. The finding is
 * only a warning where it rests on the scope of a custom kind whose CRD is not at hand. So is the one about
 * `CreateNamespace=true`, which needs the kind Namespace unless the namespace exists already.
 *
 * @severity error if complete
 * @kinds any
 * @reads argoproj.io/AppProject ConfigMap Namespace
 * @scope files
 * @checked-against Argo CD at commit 37ee009 (3.6.0 in development)
 * @mend Add the kind to the project's `clusterResourceWhitelist` or `namespaceResourceWhitelist`, or take it
 * off the blacklist.
 * @exempt When the project in the input is not the one that Argo CD has.
 */
import { Match, matchPattern, projectsNamed } from "../../rule-helpers/argo-projects";
import { ANY_NAMESPACE, ArgoApplication, isOneOf, Node, Others, Report, Resource, Severity, spell } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const delivery = resource.delivery;
  if (delivery !== null && delivery.facts.has("application"))
    checkDeployed(resource, delivery.facts.get("application"), report);
  if (resource.group == "argoproj.io" && isOneOf(resource.kind, "Application ApplicationSet")) {
    const applications = ArgoApplication.allIn(resource);
    if (applications.length > 0) checkCreatedNamespace(applications[0].spec, report);
  }
}

function checkDeployed(resource: Resource, application: Node, report: Report): void {
  const project = application.get("project");
  const isClusterWide = application.get("isClusterWide").isTrue();
  if (!allRefuse(project, resource.group, resource.kind, resource.name, isClusterWide, report.others)) return;
  const finding = report
    .add(resource.root.get("kind"), `the project ${project.shown} does not allow the kind ${spell(resource.kind)}`)
    .help(
      `allow it in the project's lists of ${isClusterWide ? "cluster" : "namespace"} resources, or use another project`,
    );
  const definitions = resource.definitions;
  if (resource.isBuiltIn() || (definitions !== null && definitions.of(resource) !== null)) return;
  if (!allRefuse(project, resource.group, resource.kind, resource.name, !isClusterWide, report.others))
    finding.atMost(Severity.Warning);
}

function checkCreatedNamespace(spec: Node, report: Report): void {
  const options = spec
    .get("syncPolicy", "syncOptions")
    .items()
    .filter((option) => option.is("CreateNamespace=true"));
  const namespace = spec.get("destination", "namespace").text;
  if (options.length == 0 || namespace == "" || isOneOf(namespace, "default kube-system")) return;
  const name = spec.get("project");
  if (!allRefuse(name, "", "Namespace", namespace, true, report.others)) return;
  if (!report.others.named("Namespace", ANY_NAMESPACE, namespace).isAbsent()) return;
  report
    .add(options[0], `the project ${name.shown} does not allow the kind Namespace, so Argo CD cannot create one`)
    .help("add Namespace to the project's clusterResourceWhitelist, or create the namespace elsewhere")
    .atMost(Severity.Warning);
}

function allRefuse(
  project: Node,
  group: string,
  kind: string,
  name: string,
  isClusterWide: bool,
  others: Others,
): bool {
  const projects = projectsNamed(project.text, others);
  const scope = isClusterWide ? "cluster" : "namespace";
  for (let i = 0; i < projects.length; i++) {
    const allowed = projects[i].spec.get(`${scope}ResourceWhitelist`);
    const mayBeListed = (!isClusterWide && !allowed.exists()) || matchList(allowed, group, kind, name) != Match.No;
    if (mayBeListed && matchList(projects[i].spec.get(`${scope}ResourceBlacklist`), group, kind, name) != Match.Yes)
      return false;
  }
  return projects.length > 0;
}

function matchList(list: Node, group: string, kind: string, name: string): Match {
  let best = list.isString() ? Match.Maybe : Match.No;
  for (let entry = list.firstChild; entry !== null; entry = entry!.next) {
    const byKind = min(matchPattern(entry.get("group").text, group), matchPattern(entry.get("kind").text, kind));
    best = max(best, entry.get("name").isEmpty() ? byKind : min(byKind, matchPattern(entry.get("name").text, name)));
  }
  return best;
}
