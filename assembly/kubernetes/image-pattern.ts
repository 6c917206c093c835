/**
 * This file matches globs for images, such as `ghcr.io/acme/*`, `nginx`, `*.acme.io` or `app:1.*`. Host, port,
 * repository, tag and digest are matched apart, so no path can pose as a host. A pattern without a tag or digest takes
 * any; one that is only a host, or ends in a slash, takes all below it.
 */
import { isDigit, QUESTION, STAR } from "../text/ascii";
import { matchesGlob } from "../text/glob";
import { consistsOf, isOneOf, naturalNumber } from "../text/strings";
import { DOCKER_HUB, Image, looksLikeHost, withoutPort } from "./image";

const HTTPS_PORT = 443;

/** Lists that permit use this. A `*` in a host stays within one label, but a leading `*.` takes any subdomain. */
export function matchesImagePattern(pattern: string, image: Image): bool {
  return matches(splitPattern(pattern), image, matchesRegistry);
}

export function matchesAnyImagePattern(patterns: string[], image: Image): bool {
  for (let i = 0; i < patterns.length; i++) {
    if (matchesImagePattern(patterns[i], image)) return true;
  }
  return false;
}

/** Lists that forbid use this. Other spellings of the same registry match too, and a `*` in a host takes anything. */
export function matchesImagePatternBroadly(pattern: string, image: Image): bool {
  return (
    matchesImagePattern(pattern, image) ||
    matches(withUsualHost(splitPattern(pattern)), withUsualHost(image), matchesGlob)
  );
}

function splitPattern(pattern: string): Image {
  if (pattern.endsWith("/")) return Image.split(`${pattern}*`);
  if (pattern.endsWith("]")) return Image.split(`${pattern}/*`);
  const parts = Image.split(pattern);
  if (pattern.includes("/") || !looksLikeHost(parts.path)) return parts;

  const hasPort = consistsOf(parts.tag, (code) => isDigit(code) || code == STAR || code == QUESTION);
  parts.host = hasPort ? `${parts.path}:${parts.tag}` : parts.path;
  parts.path = "*";
  if (hasPort) parts.tag = "";
  return parts;
}

function matches(pattern: Image, image: Image, isSameRegistry: (pattern: string, registry: string) => bool): bool {
  const tag = image.tag == "" && image.digest == "" ? "latest" : image.tag;
  if (pattern.tag != "" && !matchesGlob(pattern.tag, tag)) return false;
  if (pattern.digest != "" && (image.digest == "" || !matchesGlob(pattern.digest, image.digest))) return false;
  if (pattern.host == "" && pattern.path.startsWith("*")) {
    return matchesGlob(pattern.path, `${image.registry}/${image.repository}`);
  }
  if (!isSameRegistry(pattern.registry, image.registry)) return false;
  // `docker.io/*` is all of Docker Hub, and not only its `library/*`.
  if (pattern.host != "" && matchesGlob(pattern.path, image.repository)) return true;
  return matchesGlob(pattern.repository, image.repository);
}

function matchesRegistry(pattern: string, registry: string): bool {
  if (!matchesGlob(portOf(pattern), portOf(registry))) return false;
  const wanted = withoutPort(pattern).split(".");
  const labels = withoutPort(registry).split(".");
  const surplus = labels.length - wanted.length;
  if (surplus < 0 || (surplus > 0 && wanted[0] != "*")) return false;
  for (let i = 0; i < wanted.length; i++) {
    if (!matchesGlob(wanted[i], labels[surplus + i])) return false;
  }
  return true;
}

function portOf(registry: string): string {
  return registry.substring(withoutPort(registry).length + 1);
}

function withUsualHost(image: Image): Image {
  if (image.host == "") return image;
  const name = withoutPort(image.registry);
  const port = naturalNumber(portOf(image.registry));
  const host = port < 0 ? image.registry : port == HTTPS_PORT ? name : `${name}:${port}`;
  const usual = new Image();
  usual.host = isOneOf(host, "registry-1.docker.io registry.hub.docker.com") ? DOCKER_HUB : host;
  usual.path = image.path;
  usual.tag = image.tag;
  usual.digest = image.digest;
  return usual;
}
