/**
 * Finds ApplicationSets whose template does not name one fixed project.
 *
 * The project bounds what an Application may deploy, and where. If a generator fills it in, whoever
 * controls the generator's input can pick the most powerful project.
 *
 * @severity warning
 * @kinds argoproj.io/ApplicationSet
 * @alias chant:ARGO004
 * @checked-against Argo CD at commit 37ee009 (3.6.0 in development)
 * @mend Write the project's name in `template.spec.project`, with one ApplicationSet for each project.
 * @exempt When only Argo CD's administrators can change what the generators read.
 */
import { Report, Resource } from "../../sdk";

export function check(applicationSet: Resource, report: Report): void {
  const project = applicationSet.spec.get("template", "spec", "project");
  if (!project.exists() || project.is("")) {
    report.add(project, "the template names no project").help("set template.spec.project to a fixed name");
  } else if (project.text.includes("{{")) {
    report.add(project, `a generator fills in the project ${project.shown}`).help("replace it with a fixed name");
  }
}
