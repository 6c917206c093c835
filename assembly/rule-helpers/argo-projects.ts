/** This file finds an Application's project, and matches the patterns in it. */
import { hasVariable } from "../kubernetes/substitution";
import { ANY_NAMESPACE, matchesGlob, Others, Resource } from "../sdk";
import { isSecretGenerated, TYPE_LABEL, UNREADABLE, valueIn } from "./argo-secrets";

/** Every Application is compared with every entry, so a project with a longer list is not judged. */
const MOST_ENTRIES = 256;

/** The lesser of two is their conjunction, and the greater their disjunction. */
export const enum Match {
  No,
  Maybe,
  Yes,
}

/** This gives the variants of the project, or none if what it allows is unknown. */
export function projectsNamed(name: string, others: Others): Resource[] {
  if (name == "" || hasVariable(name)) return [];
  const matches = others.named("argoproj.io/AppProject", ANY_NAMESPACE, name);
  const projects = matches.few();
  if (!matches.isExhaustive()) return [];
  for (let i = 0; i < projects.length; i++) {
    const spec = projects[i].spec;
    const isPatch = !spec.get("sourceRepos").isWritten() && !spec.get("destinations").isWritten();
    if (isPatch || spec.entries().some((list) => list.size > MOST_ENTRIES) || mayInherit(projects[i], others))
      return [];
  }
  return projects;
}

/** A global project adds what it allows to those that it selects. */
function mayInherit(project: Resource, others: Others): bool {
  const matches = others.named("ConfigMap", project.namespace, "argocd-cm");
  return (
    matches.few().some((config) => !config.root.get("data", "globalProjects").isEmpty()) || !matches.isExhaustive()
  );
}

/** This gives the Secrets of a `type` that name the project, and so add to it, or null if they are unknown. */
export function secretsOf(project: Resource, type: string, others: Others): Resource[] | null {
  const namespace = project.namespace;
  const label = `${TYPE_LABEL}=${type}`;
  const matches = others.withKey("Secret", namespace, projectKeys, `${type} ${project.name}`, label);
  const secrets = matches.few();
  if (!matches.isExhaustive() || isSecretGenerated(type, namespace, others)) return null;
  return others.withKey("Secret", namespace, projectKeys, `${type} ${UNREADABLE}`, label).isAbsent() ? secrets : null;
}

function projectKeys(secret: Resource): string[] {
  const type = secret.labels.get(TYPE_LABEL);
  return type.exists() ? [`${type.text} ${valueIn(secret, "project")}`] : [];
}

export function isDenial(pattern: string): bool {
  return pattern.startsWith("!");
}

/** A leading `!` turns the answer round. With `stopsAtSlash`, only `**` reaches past a slash. */
export function matchPattern(pattern: string, text: string, stopsAtSlash: bool = false): Match {
  if (pattern == "*") return Match.Yes;
  return isDenial(pattern)
    ? Match.Yes - matchGlob(pattern.substring(1), text, stopsAtSlash)
    : matchGlob(pattern, text, stopsAtSlash);
}

function matchGlob(glob: string, text: string, stopsAtSlash: bool): Match {
  const hasChoices = glob.includes("{") || glob.includes("[") || glob.includes("\\");
  if (hasChoices || hasVariable(`${glob} ${text}`)) return glob == "" ? Match.No : Match.Maybe;
  if (!matchesGlob(glob, text)) return Match.No;
  if (!stopsAtSlash) return Match.Yes;
  if (glob.includes("**")) return glob.split("**").join("").includes("*") ? Match.Maybe : Match.Yes;
  // Each slash of the pattern has taken one of the text's, so a star has taken any that is left.
  return glob.split("/").length == text.split("/").length ? Match.Yes : Match.No;
}
