/**
 * Finds amounts of memory or storage that are written in thousandths of a byte.
 *
 * `512m` is about half a byte, where `512Mi` was meant. The API server accepts it, and the container
 * then cannot start or is evicted. A bare fraction such as `0.5` is the same fault. Amounts of 1Mi or
 * more are left alone, since Kubernetes itself writes `1.1Gi` with an `m`.
 *
 * @severity error
 * @kinds workloads PersistentVolumeClaim PersistentVolume LimitRange ResourceQuota
 * @fix unsafe The amount grows a billionfold, and `M` may have been meant.
 * @mend Write `Mi` for mebibytes or `M` for megabytes.
 * @exempt Hardly ever. To ask for nothing, write `0`.
 */
import { isOneOf, Node, Patch, Quantity, Report, Resource, select, spell } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  checkAmounts(select(resource.spec, amountsPath(resource)), report);

  const pods = resource.pods;
  for (let i = 0; i < pods.length; i++) {
    const spec = pods[i].spec;
    checkAmounts(select(spec, "resources.*.*"), report);
    checkAmounts(select(spec, "volumes[].emptyDir.sizeLimit"), report);
    checkAmounts(select(spec, "volumes[].ephemeral.volumeClaimTemplate.spec.resources.*.*"), report);
  }
  const containers = resource.allContainers();
  for (let i = 0; i < containers.length; i++) checkAmounts(select(containers[i].node, "resources.*.*"), report);
}

/** This says where a kind keeps amounts outside its pod specs. */
function amountsPath(resource: Resource): string {
  if (resource.is("", "PersistentVolumeClaim")) return "resources.*.*";
  if (resource.is("", "PersistentVolume")) return "capacity.*";
  if (resource.is("", "ResourceQuota")) return "hard.*";
  return resource.is("", "LimitRange") ? "limits[].*.*" : "volumeClaimTemplates[].spec.resources.*.*";
}

function countsBytes(amount: Node): bool {
  const parent = amount.parent;
  if (parent !== null && parent.key == "maxLimitRequestRatio") return false;
  // A quota writes `requests.memory`.
  const name = amount.key.substring(amount.key.lastIndexOf(".") + 1);
  return isOneOf(name, "memory storage ephemeral-storage sizeLimit") || name.startsWith("hugepages-");
}

function checkAmounts(amounts: Node[], report: Report): void {
  for (let i = 0; i < amounts.length; i++) {
    const node = amounts[i];
    const amount = countsBytes(node) ? Quantity.of(node) : null;
    if (amount === null || amount.sign <= 0) continue;
    const written = node.scalar.trim();
    const isMilli = written.endsWith("m");
    if ((!isMilli && amount.isWhole()) || !amount.isBelow(Quantity.parse("1Mi")!)) continue;

    const fault = `${spell(node.key)} is ${amount.written}`;
    if (isMilli) {
      const finding = report
        .add(node, `${fault}, where m means thousandths of a byte`)
        .help("write Mi for mebibytes or M for megabytes");
      const meant = inMebibytes(node);
      if (meant != "" && !passesBound(node, meant)) finding.unsafeFix(Patch.setString(node, meant));
    } else {
      report.add(node, `${fault}, which is no whole number of bytes`).help("give it a unit such as Mi or Gi");
    }
  }
}

/** The result is empty where the number is so large that it more likely counts bytes. */
function inMebibytes(amount: Node): string {
  const written = amount.scalar.trim();
  const meant = written.endsWith("m") ? `${written.slice(0, -1)}Mi` : "";
  const size = Quantity.parse(meant);
  return size !== null && size.isBelow(Quantity.parse("100000Mi")!) ? meant : "";
}

/** The API server refuses a request above its limit, and the like in a LimitRange. */
function passesBound(amount: Node, meant: string): bool {
  const ascending = ["requests", "limits", "min", "defaultRequest", "default", "max"];
  const group = amount.parent!;
  const rank = ascending.indexOf(group.key);
  for (let i = rank + 1; rank >= 0 && i < ascending.length; i++) {
    const bound = group.parent!.get(ascending[i], amount.key);
    const mended = inMebibytes(bound);
    const highest = mended != "" ? Quantity.parse(mended) : Quantity.of(bound);
    if (highest !== null && highest.isBelow(Quantity.parse(meant)!)) return true;
  }
  return false;
}
