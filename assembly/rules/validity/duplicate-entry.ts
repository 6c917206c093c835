/**
 * Finds ports, variables, host aliases, pull secrets and files that a pod has twice.
 *
 * The API server stores such a pod with a warning. A Service or probe that names a port finds only the
 * first, and of two files at one path only one is written.
 *
 * @severity warning
 * @kinds workloads
 * @scope files
 * @yields-to duplicate-env-var duplicate-name storage-invalid list-key-repeated
 * @mend Remove or rename one of the two.
 * @exempt When two containers declare one port, and only one of them listens.
 */
import { protocolOf } from "../../rule-helpers/ports";
import { Fields } from "../../rule-helpers/validity/fields";
import { Node, Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const pods = object.pods;
  pods.mustNotRepeat("hostAliases[].ip");
  pods.mustNotRepeat("imagePullSecrets[].name");
  pods.mustNotRepeat("initContainers[]|containers[].ports[].name");
  for (let i = 0; i < pods.nodes.length; i++)
    checkPorts(pods.only(pods.nodes[i]).at("initContainers[]|containers[].ports[]"));
  object.containers
    .at("env")
    .repeatsBy((variable) => variable.get("name").text)
    .filter(hidesEarlierValue)
    .at("name")
    .reject("hides an earlier variable", "remove one of them");
  const volumes = object.volumes;
  for (let i = 0; i < volumes.nodes.length; i++) {
    const volume = volumes.only(volumes.nodes[i]);
    const projections = volume.at("projected.sources[]");
    checkPaths(
      volume
        .and(projections)
        .at("configMap|secret|downwardAPI.items[]")
        .and(projections.at("serviceAccountToken"))
        .at("path"),
    );
  }
}

function hidesEarlierValue(variable: Node): bool {
  const reference = `$(${variable.get("name").text})`;
  const value = variable.get("value").text;
  return value == reference || !value.includes(reference);
}

/** One port may be given twice only to publish it on two ports or addresses of the node. */
function checkPorts(ports: Fields): void {
  if (ports.nodes.length < 2) return;
  const seen = new Set<string>();
  for (let i = 0; i < ports.nodes.length; i++) {
    const port = ports.nodes[i];
    const number = port.get("containerPort");
    if (!number.isInteger()) continue;
    const own = `${number.scalar}/${protocolOf(port)}`;
    const hostPort = port.get("hostPort").integerOr(0);
    const address = port.get("hostIP").text;
    const published = `${own} ${hostPort}`;
    const overlaps =
      address == "" ? seen.has(published) : seen.has(`${published} `) || seen.has(`${published} ${address}`);
    if (hostPort == 0 ? seen.has(own) : overlaps || seen.has(`${own} 0`))
      ports.fault(number, "the pod declares already", "change or remove one of them");
    seen.add(own);
    seen.add(published);
    seen.add(`${published} ${address}`);
  }
}

/** No file may lie at or below the path of another. */
function checkPaths(paths: Fields): void {
  if (paths.nodes.length < 2) return;
  const files = new Set<string>();
  const folders = new Set<string>();
  for (let i = 0; i < paths.nodes.length; i++) {
    const text = paths.nodes[i].text;
    const path = text.endsWith("/") ? text.slice(0, -1) : text;
    let overlaps = path != "" && (files.has(path) || folders.has(path));
    for (let slash = path.indexOf("/"); slash > 0; slash = path.indexOf("/", slash + 1)) {
      overlaps = overlaps || files.has(path.substring(0, slash));
      folders.add(path.substring(0, slash));
    }
    files.add(path);
    if (overlaps) paths.fault(paths.nodes[i], "overlaps an earlier path", "change or remove one of them");
  }
}
