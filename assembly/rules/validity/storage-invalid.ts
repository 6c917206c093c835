/**
 * Finds claims, devices and the settings of volume drivers that the API server rejects.
 *
 * `ReadWriteOncePod` goes with no other access mode, and a claim's data comes from another claim or
 * from a kind with an API group. A raw device needs a claim. The files of a projected volume need paths
 * of their own, and each in-tree driver has its demands.
 *
 * @severity error
 * @kinds workloads PersistentVolume PersistentVolumeClaim
 * @scope files
 * @scope unvalidated
 * @mend Change the field as the finding says.
 * @exempt When a later step, such as a patch or a mutating webhook, completes the volume.
 */
import { hasVariable } from "../../kubernetes/substitution";
import { checkDrivers } from "../../rule-helpers/validity/drivers";
import { claimSpecs } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { Syntax, stepsBack } from "../../rule-helpers/validity/syntax";
import { checkClaimMetadata } from "../../rule-helpers/validity/template-metadata";
import { cleanPath, Node, Pod, Report, Resource } from "../../sdk";

const LONGEST_TOKEN_LIFE: f64 = 4294967296;

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const volumes = object.volumes;
  const persistent = object.inKind("PersistentVolume").at("spec");
  const claims = claimSpecs(object);
  checkDrivers(volumes, persistent, resource);
  checkPersistentVolume(persistent);
  checkDataSources(claims, resource.is("", "PersistentVolumeClaim"));
  const specs = claims.and(persistent);
  specs
    .at("accessModes")
    .filter(sharesSingleUse)
    .reject("has ReadWriteOncePod beside another mode", "keep one of them");
  specs.since(34).at("volumeAttributesClassName").mustBe(Syntax.DnsSubdomain);

  checkFiles(volumes);
  checkClaimMetadata(volumes.at("ephemeral.volumeClaimTemplate.metadata"));
  if (resource.is("", "Pod")) checkEphemeralClaims(resource, volumes);
  const mounts = object.containers.since(31).at("volumeMounts[]").where("recursiveReadOnly", "Enabled IfPossible");
  mounts.where("readOnly", "unset false").at("recursiveReadOnly").needs("readOnly: true");
  mounts
    .where("mountPropagation", "HostToContainer Bidirectional")
    .at("recursiveReadOnly")
    .needs("mountPropagation: None");
  const pods = resource.pods;
  for (let i = 0; i < pods.length; i++) checkDevices(pods[i], object);
}

function sharesSingleUse(modes: Node): bool {
  return (
    modes.includes("ReadWriteOncePod") &&
    (modes.includes("ReadWriteOnce") || modes.includes("ReadOnlyMany") || modes.includes("ReadWriteMany"))
  );
}

function checkPersistentVolume(spec: Fields): void {
  spec.at("capacity").keys.mustBeOneOf("storage");
  spec.at("nodeAffinity").mustHave("required");
  spec.since(34).where("csi", "unset").at("volumeAttributesClassName").needs("a csi source");
  spec
    .where("persistentVolumeReclaimPolicy", "Recycle")
    .at("hostPath.path")
    .filter((path) => path.text.startsWith("/") && cleanPath(path.text) == "/")
    .reject("cannot be recycled", "use another path, or the policy Retain");
}

/** A PersistentVolumeClaim loses a source of an unknown kind, or in another namespace, before it is validated. */
function checkDataSources(specs: Fields, dropsUnknown: bool): void {
  const references = specs.at("dataSourceRef").where("namespace", "unset");
  const both = specs.where("dataSourceRef", "set").where("dataSourceRef.namespace", "unset");
  const plain = (dropsUnknown ? specs.filter((spec) => isKnownSource(spec.get("dataSource"))) : specs).at("dataSource");
  const sources = references.and(plain);
  sources.mustHave("kind name");
  sources.at("apiGroup").mustBe(Syntax.DnsSubdomain);
  sources
    .where("apiGroup", "unset")
    .at("kind")
    .filter((kind) => kind.isString() && !kind.is("PersistentVolumeClaim"))
    .needs("an apiGroup");
  both
    .at("dataSource")
    .filter((source) => {
      const own = identityOf(source);
      const other = identityOf(source.parent!.get("dataSourceRef"));
      return own != other && !hasVariable(own + other);
    })
    .reject("differs from dataSourceRef", "keep one of them");
}

function identityOf(source: Node): string {
  return `${source.get("apiGroup").text}/${source.get("kind").text}/${source.get("name").text}`;
}

function isKnownSource(source: Node): bool {
  const identity = identityOf(source);
  return (
    identity.startsWith("/PersistentVolumeClaim/") || identity.startsWith("snapshot.storage.k8s.io/VolumeSnapshot/")
  );
}

function checkFiles(volumes: Fields): void {
  const projections = volumes.at("projected.sources[]");
  const sources = volumes.and(projections);
  const tokens = projections.at("serviceAccountToken");
  sources
    .at("configMap|secret|downwardAPI.items[]")
    .and(tokens)
    .at("path")
    .filter((path) => path.text.startsWith("..") && !stepsBack(path.text))
    .reject('starts with ".."', "use another name, since the kubelet keeps those for itself");
  sources.at("downwardAPI.items[].resourceFieldRef").mustHave("containerName");
  volumes.mustNotRepeat("projected.sources[].configMap|secret|downwardAPI.items[].path");
  tokens
    .at("expirationSeconds")
    .filter((seconds) => seconds.number > LONGEST_TOKEN_LIFE)
    .reject("is above 2^32", "lower it");
}

/** The claim of an ephemeral volume is named after the pod and the volume. */
function checkEphemeralClaims(pod: Resource, volumes: Fields): void {
  const names = volumes.where("ephemeral", "set").at("name").nodes;
  const made = new Set<string>();
  for (let i = 0; i < names.length && pod.metadata.has("name"); i++) {
    const claim = `${pod.name}-${names[i].text}`;
    made.add(claim);
    if (claim.length > 253) volumes.fault(names[i], "makes a claim's name of more than 253 characters", "shorten it");
  }
  const used = volumes.at("persistentVolumeClaim.claimName").nodes;
  for (let i = 0; i < used.length; i++) {
    if (made.has(used[i].text)) volumes.fault(used[i], "is the claim of an ephemeral volume", "mount that volume");
  }
}

function checkDevices(pod: Pod, object: Fields): void {
  const containers = object.containersOf(pod).where("volumeDevices", "set");
  if (containers.nodes.length == 0) return;
  containers.mustNotRepeat("volumeDevices[].name");
  containers.mustNotRepeat("volumeDevices[].devicePath");
  containers
    .at("volumeDevices[].devicePath")
    .mustSatisfy((path) => !stepsBack(path), 'holds ".."', "give the path in full");
  const others = object.volumes.where("persistentVolumeClaim", "unset").where("ephemeral", "unset").at("name").texts;
  for (let i = 0; i < containers.nodes.length; i++) {
    const container = object.only(containers.nodes[i]);
    const mounted = container.at("volumeMounts[].name").texts;
    const paths = container.at("volumeMounts[].mountPath").texts;
    const devices = container.at("volumeDevices[]").nodes;
    for (let j = 0; j < devices.length; j++) {
      const name = devices[j].get("name");
      const path = devices[j].get("devicePath");
      if (name.text == "" || path.text == "") continue;
      if (mounted.has(name.text)) object.fault(name, "is mounted too", "keep the mount or the device");
      else if (paths.has(path.text)) object.fault(path, "is a mountPath too", "change one of them");
      else if (others.has(name.text)) object.fault(name, "is no claim", "use a persistentVolumeClaim in Block mode");
    }
  }
}
