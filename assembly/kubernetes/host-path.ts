import { Node } from "../document/node";

/** This gives the absolute path without `.`, `..` or spare slashes. */
export function cleanPath(path: string): string {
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

/** This gives the clean path of a hostPath volume; "" for any other volume, and for a relative path. */
export function cleanHostPath(volume: Node): string {
  const path = volume.get("hostPath", "path").text;
  return path.startsWith("/") ? cleanPath(path) : "";
}

/** This gives the value of a grant for a file or a folder, with all that is in it: `/var/log/*`. */
export function pathAndBelow(path: string): string {
  const clean = cleanPath(path);
  return clean == "/" ? "/*" : `${clean}/*`;
}

/** This gives the value of a grant for the part of a volume that a mount shows. */
export function mountedPath(mount: Node, volume: Node): string {
  const root = volume.get("hostPath", "path").text;
  return pathAndBelow(`${root}/${mount.get("subPath").text}/${mount.get("subPathExpr").text}`);
}
