/** This file lists volume sources, as the restricted level divides them. */
import { isOneOf, Node } from "../sdk";

const ALLOWED = "configMap csi downwardAPI emptyDir ephemeral image persistentVolumeClaim projected secret";

/** They are listed, since the API server drops a key that it does not know and makes the volume an emptyDir. */
const FORBIDDEN =
  "awsElasticBlockStore azureDisk azureFile cephfs cinder fc flexVolume flocker gcePersistentDisk gitRepo glusterfs hostPath iscsi nfs photonPersistentDisk portworxVolume quobyte rbd scaleIO storageos vsphereVolume";

/** This gives the sources for which the restricted level denies a volume: none, if it also has an allowed one. */
export function forbiddenSourcesOf(volume: Node): Node[] {
  const forbidden: Node[] = [];
  const fields = volume.entries();
  for (let i = 0; i < fields.length; i++) {
    if (!fields[i].isMap()) continue;
    const key = fields[i].key;
    if (isOneOf(key, ALLOWED)) return [];
    if (isOneOf(key, FORBIDDEN)) forbidden.push(fields[i]);
  }
  return forbidden;
}
