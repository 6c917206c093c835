import { Node } from "../sdk";

/** The absolute path of a hostPath volume without `.`, `..` or spare slashes; "" for any other volume or path. */
export function cleanHostPath(volume: Node): string {
  const path = volume.get("hostPath", "path").text;
  if (!path.startsWith("/")) return "";
  const kept: string[] = [];
  const segments = path.split("/");
  for (let i = 0; i < segments.length; i++) {
    const segment = segments[i];
    if (segment == "" || segment == ".") continue;
    if (segment != "..") kept.push(segment);
    else if (kept.length > 0) kept.pop();
  }
  return `/${kept.join("/")}`;
}
