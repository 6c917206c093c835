/**
 * Finds volumes and mounts that the API server rejects.
 *
 * A volume has one source, with the fields that the source needs. A `subPath`, like the path of an
 * item, stays inside its volume. File modes are octal, so `644` without its leading zero is out of
 * range.
 *
 * @severity error
 * @kinds workloads PersistentVolume PersistentVolumeClaim
 * @scope unvalidated
 * @mend Keep one source and complete it. Write a mode as `0644`, or as `420` in JSON.
 * @exempt When a later step, such as a patch or a mutating webhook, completes the volume.
 */
import { checkDownwardSources } from "../../rule-helpers/validity/downward";
import { claimSpecs } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { Syntax, stepsBack } from "../../rule-helpers/validity/syntax";
import { Report, Resource, select } from "../../sdk";

const SOURCES =
  "awsElasticBlockStore|azureDisk|azureFile|cephfs|cinder|configMap|csi|downwardAPI|emptyDir|ephemeral|fc|flexVolume|flocker|gcePersistentDisk|gitRepo|glusterfs|hostPath|image|iscsi|local|nfs|persistentVolumeClaim|photonPersistentDisk|portworxVolume|projected|quobyte|rbd|scaleIO|secret|storageos|vsphereVolume";
const FIELD_PATHS = "metadata.name metadata.namespace metadata.uid metadata.labels metadata.annotations";
const HIGHEST_MODE = 0o777;

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const volumes = object.volumes;
  const persistent = object.inKind("PersistentVolume").at("spec");
  checkSources(volumes.and(persistent));
  checkFiles(volumes);
  checkMounts(object.containers);

  const sourceless = persistent.filter((spec) => spec.isMap() && select(spec, SOURCES).length == 0).nodes;
  if (sourceless.length > 0) {
    object.fault(sourceless[0], "has no source", "add one such as csi, nfs or local").lacking(sourceless[0], SOURCES);
  }
  persistent.where("local", "set").mustHave("nodeAffinity");
  claimSpecs(object)
    .and(persistent)
    .at("accessModes[]")
    .mustBeOneOf("ReadWriteOnce ReadOnlyMany ReadWriteMany ReadWriteOncePod");
}

function checkSources(volumes: Fields): void {
  volumes.filter((volume) => volume.size > 2).mustHaveAtMostOne(SOURCES);
  volumes.at("persistentVolumeClaim").mustHave("claimName");
  volumes.at("secret").mustHave("secretName");
  volumes.at("configMap").mustHave("name");
  volumes.at("csi|flexVolume").mustHave("driver");
  volumes.at("ephemeral").mustHave("volumeClaimTemplate");
  volumes.at("hostPath|local").mustHave("path");
  volumes
    .at("hostPath|local.path")
    .filter((path) => stepsBack(path.text))
    .reject('holds ".."', "give the path in full");
  volumes.at("nfs").mustHave("server path");
  volumes.at("nfs.path").mustBe(Syntax.AbsolutePath);
  volumes.at("iscsi|fc.lun").mustBeWithin(0, 255);
}

function checkFiles(volumes: Fields): void {
  const projections = volumes.at("projected.sources[]");
  projections.mustHaveAtMostOne("configMap|secret|downwardAPI|serviceAccountToken");
  projections.at("configMap|secret").mustHave("name");
  const tokens = projections.at("serviceAccountToken");
  tokens.at("expirationSeconds").mustBeAtLeast(600);

  const sources = volumes.and(projections);
  const keyed = sources.at("configMap|secret.items[]");
  keyed.mustHave("key");
  const downward = sources.at("downwardAPI.items[]");
  downward.mustHaveExactlyOne("fieldRef|resourceFieldRef");
  checkDownwardSources(downward, FIELD_PATHS);

  const files = keyed.and(downward).and(tokens);
  files.mustHave("path");
  files.at("path").mustBe(Syntax.RelativePath);
  files
    .at("mode")
    .and(volumes.at("configMap|secret|downwardAPI|projected.defaultMode"))
    .filter((mode) => mode.number < 0 || mode.number > HIGHEST_MODE)
    .reject("is no file mode", "write it in octal with a leading zero, such as 0644");
}

function checkMounts(containers: Fields): void {
  const mounts = containers.at("volumeMounts[]");
  mounts.mustHave("name mountPath");
  mounts.mustHaveAtMostOne("subPath|subPathExpr");
  mounts.at("subPath|subPathExpr").mustBe(Syntax.RelativePath);
  containers.at("volumeDevices[]").mustHave("name devicePath");
}
