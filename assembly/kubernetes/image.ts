import {
  COLON,
  DOT,
  hexValue,
  isAlphanumericOrHyphen,
  isDigit,
  isLower,
  isNameCharacter,
  isWordCharacter,
  MINUS,
  SLASH,
} from "../text/ascii";
import { consistsOf, isLowerHex, lowerCase, skipWhile } from "../text/strings";
import { holdsPart, indexOfPart, joined } from "../text/units";

export const DOCKER_HUB = "docker.io";
const LONGEST_PATH = 255;
const LONGEST_TAG = 128;

/** This holds the parts of `[host[:port]/]path[:tag][@digest]`. A part that is not written is "". */
export class Image {
  host: string = "";
  path: string = "";
  tag: string = "";
  digest: string = "";

  /** This cuts a reference, or a pattern for one, into its parts without judging them. */
  static split(reference: string): Image {
    const image = new Image();
    let rest = reference;
    const at = indexOfPart(rest, "@", 0);
    if (at >= 0) {
      image.digest = rest.substring(at + 1);
      rest = rest.substring(0, at);
    }
    const colon = rest.lastIndexOf(":");
    if (colon > rest.lastIndexOf("/")) {
      image.tag = rest.substring(colon + 1);
      rest = rest.substring(0, colon);
    }
    const first = rest.substring(0, max(0, indexOfPart(rest, "/", 0)));
    if (looksLikeHost(first)) image.host = first;
    image.path = image.host == "" ? rest : rest.substring(first.length + 1);
    return image;
  }

  /** This gives the reference, or null if a container runtime would refuse it. */
  static parse(reference: string): Image | null {
    const image = Image.split(reference);
    const isValid =
      image.written == reference &&
      !(reference.length == 64 && consistsOf(reference, isLowerHex)) &&
      (image.host == "" || isHost(image.host)) &&
      isPath(image.path) &&
      (image.tag == "" || isTag(image.tag)) &&
      (image.digest == "" || isDigest(image.digest));
    return isValid ? image : null;
  }

  /** This gives the host that a runtime pulls from. */
  get registry(): string {
    const host = lowerCase(this.host);
    return host == "" || host == "index.docker.io" ? DOCKER_HUB : host;
  }

  /** This gives the path within the registry: `nginx` is `library/nginx`. */
  get repository(): string {
    return this.registry == DOCKER_HUB && !this.path.includes("/") ? `library/${this.path}` : this.path;
  }

  get baseName(): string {
    return this.path.substring(this.path.lastIndexOf("/") + 1);
  }

  private get written(): string {
    let text = this.host == "" ? this.path : joined(this.host, "/", this.path);
    if (this.tag != "") text = joined(text, ":", this.tag);
    return this.digest == "" ? text : `${text}@${this.digest}`;
  }
}

export function looksLikeHost(component: string): bool {
  return (
    component == "localhost" ||
    holdsPart(component, ".") ||
    holdsPart(component, ":") ||
    lowerCase(component) != component
  );
}

export function withoutPort(registry: string): string {
  const colon = registry.lastIndexOf(":");
  return colon > registry.lastIndexOf("]") ? registry.substring(0, colon) : registry;
}

function isHost(host: string): bool {
  const name = withoutPort(host);
  if (name.length < host.length && !consistsOf(host.substring(name.length + 1), isDigit)) return false;
  if (name.startsWith("[")) {
    return name.endsWith("]") && consistsOf(name.slice(1, -1), (code) => code == COLON || hexValue(code) >= 0);
  }
  for (let start = 0; start <= name.length; ) {
    const end = skipWhile(name, start, isAlphanumericOrHyphen);
    if (end == start || name.charCodeAt(start) == MINUS || name.charCodeAt(end - 1) == MINUS) return false;
    if (end < name.length && name.charCodeAt(end) != DOT) return false;
    start = end + 1;
  }
  return true;
}

function isPath(path: string): bool {
  if (path.length > LONGEST_PATH) return false;
  let at = 0;
  while (true) {
    const wordEnd = skipWhile(path, at, (code) => isLower(code) || isDigit(code));
    if (wordEnd == at) return false;
    if (wordEnd == path.length) return true;
    const separator = path.charCodeAt(wordEnd);
    if (separator == MINUS) at = skipWhile(path, wordEnd, (code) => code == MINUS);
    else if (path.startsWith("__", wordEnd)) at = wordEnd + 2;
    else if (separator == DOT || separator == SLASH || path.startsWith("_", wordEnd)) at = wordEnd + 1;
    else return false;
  }
}

function isTag(tag: string): bool {
  return tag.length <= LONGEST_TAG && isWordCharacter(tag.charCodeAt(0)) && consistsOf(tag, isNameCharacter);
}

function isDigest(digest: string): bool {
  const length = digest.startsWith("sha256:")
    ? 64
    : digest.startsWith("sha384:")
      ? 96
      : digest.startsWith("sha512:")
        ? 128
        : -1;
  return digest.length - 7 == length && consistsOf(digest.substring(7), isLowerHex);
}
