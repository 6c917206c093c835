import { isDigit } from "../text/ascii";
import { matchesGlob } from "../text/glob";
import { consistsOf } from "../text/strings";
import { Image, looksLikeHost } from "./image";

/** `ghcr.io` or `localhost:5000`, as opposed to `nginx` or `nginx:1.27`. */
function namesRegistryOnly(pattern: string): bool {
  if (pattern.includes("/") || pattern.includes("@")) return false;
  const colon = pattern.indexOf(":");
  if (colon < 0) return looksLikeHost(pattern);
  return looksLikeHost(pattern.substring(0, colon)) && consistsOf(pattern.substring(colon + 1), isDigit);
}

/**
 * Whether `image` matches a glob such as `ghcr.io/acme/*`, `nginx`, `*.acme.io` or `app:1.*`.
 * Registry, repository, tag and digest are matched apart, so a `*` never reaches from one into
 * the next: no path can pose as a host. A pattern without a tag or digest takes any.
 */
export function matchesImagePattern(pattern: string, image: Image): bool {
  const parts = Image.split(namesRegistryOnly(pattern) ? `${pattern}/*` : pattern);
  if (parts.tag != "" && !matchesGlob(parts.tag, image.tag == "" && image.digest == "" ? "latest" : image.tag)) {
    return false;
  }
  if (parts.digest != "" && (image.digest == "" || !matchesGlob(parts.digest, image.digest))) return false;
  if (parts.host == "" && parts.path.startsWith("*")) {
    return matchesGlob(parts.path, `${image.registry}/${image.repository}`);
  }
  const repository = parts.host != "" && parts.path.startsWith("*") ? parts.path : parts.repository;
  return matchesGlob(parts.registry, image.registry) && matchesGlob(repository, image.repository);
}

export function matchesAnyImagePattern(patterns: string[], image: Image): bool {
  for (let i = 0; i < patterns.length; i++) {
    if (matchesImagePattern(patterns[i], image)) return true;
  }
  return false;
}
