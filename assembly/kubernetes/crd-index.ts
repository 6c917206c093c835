import { AdmissionPolicies } from "./admission-policies";
import { Definition } from "./crd";
import { Resource } from "./resource";
import { Gaps } from "./schema-gaps";

/** These are the CRDs of one kind that Flux or Argo CD installs in one cluster. */
class Installation {
  constructor(
    /** This is one of the cluster's objects. */
    readonly member: Resource,
    readonly definitions: Definition[],
  ) {}
}

/** These are the CRDs of one kind. */
class Candidates {
  readonly given: Definition[] = [];
  /** These are those of the input, each once. */
  readonly found: Definition[] = [];
  /** This is `found` without those that are known not to be deployed. */
  readonly deployable: Definition[] = [];
  readonly foundBySet: Map<i32, Definition[]> = new Map<i32, Definition[]>();
  readonly installations: Installation[] = [];

  /** The objects of a set are added one after the other. */
  install(definition: Definition, resource: Resource): void {
    const all = this.installations;
    if (all.length == 0 || all[all.length - 1].member.set != resource.set) all.push(new Installation(resource, []));
    addDistinct(all[all.length - 1].definitions, definition);
  }

  /** This gives those that are installed in the object's cluster, or else in any that it may reach. */
  installedFor(resource: Resource): Definition[] {
    const installed: Definition[] = [];
    for (let i = 0; i < this.installations.length; i++) {
      const installation = this.installations[i];
      if (installation.member.set == resource.set) return installation.definitions;
      if (resource.isRenderedForCluster() && resource.delivery!.isRivalOf(installation.member.delivery!)) continue;
      for (let j = 0; j < installation.definitions.length && installed.length < MOST_CANDIDATES; j++) {
        if (!installed.includes(installation.definitions[j])) installed.push(installation.definitions[j]);
      }
    }
    return installed;
  }
}

/** More differing CRDs of one kind than this are not tried, so that time stays in step with the input. */
const MOST_CANDIDATES = 16;

function hasDeployer(resource: Resource): bool {
  return resource.delivery !== null && resource.delivery!.hasDeployer;
}

/** This gives the one in the list that equals `added`. */
function addDistinct(definitions: Definition[], added: Definition): Definition {
  for (let i = 0; i < definitions.length; i++) {
    if (definitions[i] === added || definitions[i].isSameAs(added)) return definitions[i];
  }
  if (definitions.length == MOST_CANDIDATES) definitions.shift();
  definitions.push(added);
  return added;
}

/** This holds the CRDs and the admission policies of one run, and what could not be checked against them. */
export class Definitions {
  readonly gaps: Gaps = new Gaps();
  /** A field of that type would renumber the classes of every module, which makes the smallest one larger. */
  private readonly policiesAt: usize = changetype<usize>(new AdmissionPolicies());
  private readonly byKind: Map<string, Candidates> = new Map<string, Candidates>();

  get policies(): AdmissionPolicies {
    return changetype<AdmissionPolicies>(this.policiesAt);
  }

  /** This adds one that the user gave apart from the input. */
  give(definition: Definition): void {
    addDistinct(this.candidatesOf(definition).given, definition);
  }

  /** This adds an object of the input, if it is a CRD. */
  notice(resource: Resource): void {
    if (!Definition.isOne(resource)) return;
    const written = new Definition(resource);
    if (!written.isWhole()) return;
    const candidates = this.candidatesOf(written);
    const definition = addDistinct(candidates.found, written);
    const isDeployable = resource.delivery === null || !resource.delivery!.isUndeployed;
    if (isDeployable) addDistinct(candidates.deployable, definition);
    if (isDeployable && hasDeployer(resource)) candidates.install(definition, resource);
    if (!candidates.foundBySet.has(resource.set)) candidates.foundBySet.set(resource.set, []);
    addDistinct(candidates.foundBySet.get(resource.set), definition);
  }

  /**
   * This gives the first of these that has any: those that were given, those that its cluster may get, those of the
   * object's own set, those that may be deployed, and the rest. It is null if there is none.
   */
  of(resource: Resource): Definition[] | null {
    if (this.byKind.size == 0 || !this.byKind.has(resource.qualifiedKind)) return null;
    const candidates = this.byKind.get(resource.qualifiedKind);
    if (candidates.given.length > 0) return candidates.given;
    const hasOwn = candidates.foundBySet.has(resource.set);
    // What no deployer applies may be meant for the CRD beside it.
    const installed: Definition[] = hasOwn && !hasDeployer(resource) ? [] : candidates.installedFor(resource);
    if (installed.length > 0) return installed;
    if (hasOwn) return candidates.foundBySet.get(resource.set);
    return candidates.deployable.length > 0 ? candidates.deployable : candidates.found;
  }

  private candidatesOf(definition: Definition): Candidates {
    const kind = definition.qualifiedKind;
    if (!this.byKind.has(kind)) this.byKind.set(kind, new Candidates());
    return this.byKind.get(kind);
  }
}
