import { Node } from "../document/node";
import { epoch } from "../memory/arena";
import { quote } from "../text/strings";
import { Container, Role } from "./container";
import { Resource } from "./resource";

export class Pod {
  /** Init containers come first, then regular ones, then ephemeral ones. */
  readonly containers: Container[] = [];
  readonly securityContext: Node;
  /** A message names the pod spec with this: `the pod`, `worker group "gpu"`. */
  label: string = "the pod";
  /** This follows a container's name where the object has several pod specs: ` of the head group`. */
  qualifier: string = "";
  /** This says whether an operator merges this into a pod spec of its own, so that a missing field proves nothing. */
  isPartial: bool = false;
  private volumesByName: Map<string, Node> | null = null;
  private volumesIndexedIn: u32 = 0;

  constructor(
    readonly resource: Resource,
    readonly spec: Node,
    readonly metadata: Node,
  ) {
    this.securityContext = spec.get("securityContext");
    this.addContainers("initContainers", Role.Init);
    this.addContainers("containers", Role.Regular);
    this.addContainers("ephemeralContainers", Role.Ephemeral);
  }

  static allIn(resource: Resource): Pod[] {
    return resource.pods;
  }

  get labels(): Node {
    return this.metadata.get("labels");
  }

  /** The deprecated `serviceAccount` stands in where `serviceAccountName` is empty. */
  get serviceAccount(): Node {
    const current = this.spec.get("serviceAccountName");
    return current.isEmpty() ? this.spec.get("serviceAccount").or(current) : current;
  }

  get volumes(): Node[] {
    return this.spec.get("volumes").items();
  }

  volumeNamed(name: string): Node | null {
    let byName = this.volumesByName;
    if (byName === null || this.volumesIndexedIn != epoch()) {
      this.volumesIndexedIn = epoch();
      byName = new Map<string, Node>();
      this.volumesByName = byName;
      const volumes = this.volumes;
      for (let i = volumes.length - 1; i >= 0; i--) byName.set(volumes[i].get("name").text, volumes[i]);
    }
    return byName.has(name) ? byName.get(name) : null;
  }

  /** A message names one of `volumes` with this: `volume "data"`. */
  volumeLabel(volume: Node): string {
    return `volume ${quote(volume.get("name").scalar)}${this.qualifier}`;
  }

  /** This gives the names of the ports of regular containers and sidecars, which a Service can target. */
  portNames(): string[] {
    const names: string[] = [];
    for (let i = 0; i < this.containers.length; i++) {
      const ports = this.containers[i].isLongRunning() ? this.containers[i].get("ports").items() : [];
      for (let j = 0; j < ports.length; j++) {
        if (ports[j].has("name")) names.push(ports[j].get("name").scalar);
      }
    }
    return names;
  }

  isWindows(): bool {
    return this.spec.get("os", "name").is("windows");
  }

  /** This sets how messages name this pod spec, in an object that has several. */
  nameAs(label: string): void {
    this.label = label;
    this.qualifier = ` of ${label}`;
  }

  private addContainers(key: string, role: Role): void {
    if (!this.spec.has(key)) return;
    const items = this.spec.get(key).items();
    for (let i = 0; i < items.length; i++) {
      if (items[i].isMap()) this.containers.push(new Container(this, items[i], role));
    }
  }
}
