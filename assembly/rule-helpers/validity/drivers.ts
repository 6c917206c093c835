/** This file lists what each volume driver demands beyond its schema. */
import { consistsOf, isAlphanumeric, isDigit, lowerCase, Node, Resource } from "../../sdk";
import { Fields } from "./fields";
import { holdsAnyOf, Syntax } from "./syntax";

const CSI_SECRETS = "controllerPublishSecretRef|controllerExpandSecretRef|nodePublishSecretRef|nodeExpandSecretRef";
const LONGEST_ISCSI_NAME = 64;

/** `inline` are the volumes of pods, and `persistent` is the spec of a PersistentVolume. */
export function checkDrivers(inline: Fields, persistent: Fields, resource: Resource): void {
  const all = inline.and(persistent);
  if (all.nodes.length == 0) return;
  all.at("csi.driver").mustBe(Syntax.DriverName);
  inline.at("csi.nodePublishSecretRef").mustHave("name");
  all.at(`csi.${CSI_SECRETS}.name`).mustBe(Syntax.DnsSubdomain);
  persistent.at(`csi.${CSI_SECRETS}`).mustHave("name namespace");
  persistent.at(`csi.${CSI_SECRETS}.namespace`).mustBe(Syntax.DnsLabel);

  inline.at("gitRepo.directory").mustBe(Syntax.RelativePath);
  all.at("gcePersistentDisk|awsElasticBlockStore.partition").mustBeWithin(0, 255);
  all.at("cinder|storageos.secretRef").and(persistent.at("iscsi.secretRef")).mustHave("name");
  persistent.at("cinder|storageos.secretRef").mustHave("namespace");
  all.at("scaleIO|storageos").mustHave("volumeName");
  all.at("storageos.volumeName|volumeNamespace").mustBe(Syntax.DnsLabel);
  persistent.at("glusterfs.endpointsNamespace").mustBe(Syntax.DnsLabel);
  persistent.at("glusterfs|azureFile.endpointsNamespace|secretNamespace").mustNotBeEmpty();
  all.at("fc").mustHaveExactlyOne("targetWWNs|wwids");
  all.at("fc").where("targetWWNs", "set").mustHave("lun");
  all.at("flocker").mustHaveExactlyOne("datasetName|datasetUUID");
  all.at("flocker.datasetName").mustSatisfy((name) => !name.includes("/"), 'holds "/"', "remove it");
  all.at("quobyte.tenant").mustHoldAtMost(64);
  all.at("quobyte.registry").mustSatisfy(isRegistryList, "is no list of host:port", "write it like a:7861,b:7861");
  all.at("flexVolume.options").keys.mustSatisfy(isFreeOption, "is reserved for Kubernetes", "use a domain of your own");

  const disks = all.at("azureDisk").where("diskURI", "set");
  const managed = disks.where("kind", "Managed").at("diskURI");
  managed.mustSatisfy(
    (uri) => uri.startsWith("/subscriptions/"),
    "is no managed disk",
    "start it with /subscriptions/",
  );
  const blobs = disks.where("kind", "unset Shared Dedicated").at("diskURI");
  blobs.mustSatisfy((uri) => uri.startsWith("https://"), "is no blob", "start it with https://, or set kind: Managed");
  checkIscsi(all.at("iscsi"), resource);
}

function isRegistryList(text: string): bool {
  return text == "" || text.split(",").every((pair) => pair.substring(pair.indexOf("]") + 1).split(":").length == 2);
}

function isFreeOption(key: string): bool {
  const domain = `.${lowerCase(key.split("/")[0])}`;
  return !domain.endsWith(".kubernetes.io") && !domain.endsWith(".k8s.io");
}

function checkIscsi(targets: Fields, resource: Resource): void {
  targets
    .at("iqn|initiatorName")
    .mustSatisfy(isIscsiName, "is no iSCSI name", "write it like iqn.2001-04.com.example:disk");
  targets.filter(usesChap).mustHave("secretRef");
  const portals = targets.where("initiatorName", "set").at("targetPortal").nodes;
  for (let i = 0; i < portals.length; i++) {
    const volume = portals[i].parent!.parent!;
    const name = volume === resource.spec ? resource.name : volume.get("name").text;
    if (name.length + 1 + portals[i].text.length > LONGEST_ISCSI_NAME)
      targets.fault(portals[i], "has more than 63 characters with the volume's name", "shorten the name");
  }
}

function usesChap(target: Node): bool {
  return target.get("chapAuthDiscovery").isTrue() || target.get("chapAuthSession").isTrue();
}

function isIscsiName(name: string): bool {
  if (name.startsWith("eui") || name.startsWith("naa"))
    return name.length == (name.startsWith("eui") ? 20 : 36) && consistsOf(name.substring(4), isAlphanumeric);
  const colon = name.indexOf(":");
  const isDated =
    consistsOf(name.substr(4, 4) + name.substr(9, 2), isDigit) && name.charAt(8) + name.charAt(11) == "-.";
  const hasTarget = colon > 12 && colon < name.length - 1 && !holdsAnyOf(name, ",;*&$| \t\n");
  return name == "" || (name.startsWith("iqn.") && isDated && hasTarget);
}
