/** This file reports a reference of Flux's that leads nowhere. */
import {
  ANY_NAMESPACE,
  Finding,
  FluxReference,
  holdsVariable,
  isOneOf,
  Others,
  Patch,
  quote,
  Report,
  Resource,
  Severity,
} from "../sdk";

const UNKNOWN = "*";

/** `verb` goes between the referrer and its target: `depends on`. */
export function reportIfMissing(referrer: Resource, reference: FluxReference, verb: string, report: Report): void {
  const others = report.others;
  if (!reference.isDefinite() || isMadeByBootstrap(reference)) return;
  if (!others.named(reference.qualifiedKind, reference.namespace, reference.name).isAbsent()) return;
  if (mayBeSubstituted(reference, others)) return;

  const wanted = `the ${referrer.kind} ${verb} the ${reference.kind} ${quote(reference.name)}`;
  const place = reference.namespace != "" ? ` in the namespace ${quote(reference.namespace)}` : "";
  const name = reference.node.get("name");
  const namesakes = others.named(reference.qualifiedKind, ANY_NAMESPACE, reference.name);
  let namesake = namesakes.next();
  if (namesake !== null && namesake.root === referrer.root) namesake = namesakes.next();
  const isInSameSet = namesake !== null;
  if (namesake === null) namesake = namesakes.elsewhere;
  if (namesake === null) {
    report
      .add(name, `${wanted}, which was not found${place}`)
      .help(`add the ${reference.kind}, correct the name, or declare it under "elsewhere"`);
    return;
  }
  const finding = report.add(name, `${wanted}, which is not${place} but in ${quote(namesake.namespace)}`);
  if (mayBeMoved(referrer, reference, namesake, others)) {
    finding
      .atMost(Severity.Warning)
      .help(`${advice(reference, namesake)}, unless a Kustomization's targetNamespace brings the two together`);
  } else {
    offerNamespace(finding, reference, namesake, isInSameSet && namesakes.next() === null);
  }
}

function advice(reference: FluxReference, namesake: Resource): string {
  const field = reference.group == "source.toolkit.fluxcd.io" ? reference.node.key : "the entry";
  return `set namespace: ${quote(namesake.namespace)} in ${field}`;
}

function offerNamespace(finding: Finding, reference: FluxReference, namesake: Resource, isOnlyOne: bool): void {
  finding.help(advice(reference, namesake));
  if (isOnlyOne) finding.unsafeFix(Patch.setString(reference.node.get("namespace"), namesake.namespace));
}

function isMadeByBootstrap(reference: FluxReference): bool {
  const isInFluxSystem = reference.namespace == "flux-system" || reference.namespace == "";
  return isInFluxSystem && reference.name == "flux-system" && isOneOf(reference.kind, "GitRepository Kustomization");
}

/** This says whether an object with a variable in its name or namespace could turn out to be the target. */
function mayBeSubstituted(reference: FluxReference, others: Others): bool {
  const keys = [`${reference.namespace}/${UNKNOWN}`, `${UNKNOWN}/${reference.name}`, `${UNKNOWN}/${UNKNOWN}`];
  for (let i = 0; i < keys.length; i++) {
    if (others.withKey(reference.qualifiedKind, ANY_NAMESPACE, keysWithUnknowns, keys[i]).isFoundInAnySet())
      return true;
  }
  return false;
}

function keysWithUnknowns(resource: Resource): string[] {
  const isNamespaceOpen = holdsVariable(resource.namespace);
  if (!holdsVariable(resource.name)) return isNamespaceOpen ? [`${UNKNOWN}/${resource.name}`] : [];
  return [`${isNamespaceOpen || resource.namespace == "" ? UNKNOWN : resource.namespace}/${UNKNOWN}`, `/${UNKNOWN}`];
}

/** A Kustomization's `targetNamespace` replaces the namespace of all that it applies, which shows only once it is rendered. */
function mayBeMoved(referrer: Resource, reference: FluxReference, namesake: Resource, others: Others): bool {
  const isStored = namesake.metadata.has("uid");
  if (isStored || (referrer.isRenderedForCluster() && namesake.isRenderedForCluster())) return false;
  const target = reference.node.get("namespace").isEmpty() ? UNKNOWN : reference.namespace;
  const movers = others.withKey("kustomize.toolkit.fluxcd.io/Kustomization", ANY_NAMESPACE, targetNamespaces, target);
  for (let mover = movers.next(); mover !== null; mover = movers.next()) {
    if (mover.root !== referrer.root) return true;
  }
  return movers.elsewhere !== null;
}

function targetNamespaces(kustomization: Resource): string[] {
  const target = kustomization.spec.get("targetNamespace").text;
  return target != "" ? [target, UNKNOWN] : [];
}
