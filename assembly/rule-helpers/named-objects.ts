/** This file follows a reference by kind, namespace and name. */
import { hasVariable } from "../kubernetes/substitution";
import { ANY_NAMESPACE, Finding, Node, Others, quote, Report, Resource, Severity } from "../sdk";

const OPEN = "*";
const MOST_VARIANTS = 32;

/** This says whether it is certain that there is no such object. It needs `@reads any`, too. */
export function isMissing(kind: string, namespace: string, name: string, others: Others): bool {
  if (name == "" || hasVariable(`${namespace} ${name}`) || !others.named(kind, namespace, name).isAbsent())
    return false;
  return (
    !others.withKey("any", namespace, keysIfOpen, `${kind} ${OPEN}`).isFoundInAnySet() &&
    !others.withKey("any", ANY_NAMESPACE, keysIfOpen, `${kind} ${OPEN}/${name}`).isFoundInAnySet() &&
    !others.withKey("any", ANY_NAMESPACE, keysIfOpen, `${kind} ${OPEN}/${OPEN}`).isFoundInAnySet()
  );
}

/** A name or a namespace with a variable in it may be any. */
function keysIfOpen(resource: Resource): string[] {
  const isNameOpen = hasVariable(resource.name);
  if (hasVariable(resource.namespace))
    return [`${resource.qualifiedKind} ${OPEN}/${isNameOpen ? OPEN : resource.name}`];
  return isNameOpen ? [`${resource.qualifiedKind} ${OPEN}`] : [];
}

/** An input without any object of these space-separated kinds evidently leaves them to the cluster's administrators. */
export function isKeptApart(kinds: string, report: Report): bool {
  if (report.isInputComplete() || report.others.supply.isCluster()) return false;
  const each = kinds.split(" ");
  for (let i = 0; i < each.length; i++) {
    if (report.others.all(each[i], ANY_NAMESPACE).isFoundInAnySet()) return false;
  }
  return true;
}

/**
 * This gives every way in which the input writes the object, or none if there may be more. Whatever else exists unseen,
 * an object that is found by its full name is the one that is meant.
 */
export function variantsOf(kind: string, namespace: string, name: string, others: Others): Resource[] {
  const matches = others.named(kind, namespace, name);
  const variants = matches.few();
  if (matches.isExhaustive()) return variants;
  let isCertain = matches.elsewhere === null && variants.length < MOST_VARIANTS;
  for (let i = 0; i < variants.length; i++) isCertain = isCertain && variants[i].namespace == namespace;
  return isCertain ? variants : [];
}

/** This says where the object is instead, if it is anywhere. `claim` is worded like `the Certificate uses`. */
export function reportMissing(name: Node, claim: string, kind: string, namespace: string, report: Report): Finding {
  const noun = kind.substring(kind.indexOf("/") + 1);
  const wanted = `${claim} the ${noun} ${name.shown}, which`;
  const place = namespace != "" ? ` in the namespace ${quote(namespace)}` : "";
  const namesakes = report.others.named(kind, ANY_NAMESPACE, name.text);
  let namesake = namesakes.next();
  if (namesake === null) namesake = namesakes.elsewhere;
  const message = namesake === null ? `was not found${place}` : `is not${place} but in ${quote(namesake.namespace)}`;
  const remedy = namesake === null ? "correct the name" : "bring the two together";
  return report.add(name, `${wanted} ${message}`).help(`add the ${noun}, ${remedy}, or declare it under "elsewhere"`);
}

/** Files that merely lie together may be alternatives, so a clash between their objects is only a warning. */
export function weighClash(finding: Finding, resource: Resource, report: Report): void {
  const isAppliedTogether = resource.isRenderedForCluster() || resource.metadata.has("uid");
  if (!isAppliedTogether && !report.isInputComplete()) finding.atMost(Severity.Warning);
}

/** This gives another object of the kind and namespace for which `keysOf` gives `key`. */
export function rivalOf(
  resource: Resource,
  keysOf: (rival: Resource) => string[],
  key: string,
  others: Others,
): Resource | null {
  const rivals = others.withKey(resource.qualifiedKind, resource.namespace, keysOf, key).few();
  for (let i = 0; i < rivals.length; i++) {
    // An object without a namespace need not be applied beside any that has one.
    if (rivals[i].namespace == resource.namespace && !rivals[i].isSameAs(resource) && !hasVariable(rivals[i].name))
      return rivals[i];
  }
  return null;
}
