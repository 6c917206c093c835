/**
 * Finds Applications in a project that does not exist.
 *
 * Argo CD accepts the Application, and neither compares nor syncs it. Projects live in Argo CD's
 * namespace, which need not be the Application's, so one of that name in any namespace will do.
 *
 * @severity error if complete
 * @kinds argoproj.io/Application argoproj.io/ApplicationSet
 * @reads argoproj.io/AppProject
 * @alias chant:ARGO002
 * @checked-against Argo CD at commit 37ee009 (3.6.0 in development)
 * @mend Add the AppProject, or correct `project`.
 * @exempt When Argo CD's administrators keep the projects, declare them under `elsewhere`.
 */
import { ANY_NAMESPACE, ArgoApplication, holdsVariable, Report, Resource } from "../../sdk";

const PROJECT = "argoproj.io/AppProject";

export function check(application: ArgoApplication, report: Report): void {
  const project = application.spec.get("project");
  const name = project.text;
  if (name == "" || name == "default" || holdsVariable(name)) return;
  if (!report.others.named(PROJECT, ANY_NAMESPACE, name).isAbsent()) return;
  if (report.others.withKey(PROJECT, ANY_NAMESPACE, keyIfNameIsOpen, "open").isFoundInAnySet()) return;

  report
    .add(project, `${application.label} is in the project ${project.shown}, which was not found`)
    .help('add the AppProject, or declare it under "elsewhere"');
}

function keyIfNameIsOpen(project: Resource): string[] {
  return holdsVariable(project.name) ? ["open"] : [];
}
