/** This file knows which IP addresses and ranges the API server takes where, and how it would write them. */
import { bitsOf, isCidrRange, isInAnyRange, isIpAddress } from "../../kubernetes/ip-ranges";
import { Node, naturalNumber } from "../../sdk";
import { Fields } from "./fields";

export const SOURCE_RANGES = "service.beta.kubernetes.io/load-balancer-source-ranges";

const IPV4_BITS = 32;
/** An IPv4 address in the form of IPv6 starts with these 96 bits. */
const MAPPED = "::ffff:0:0/96";
const SPECIAL_RANGES = "0.0.0.0 :: 127.0.0.0/8 ::1 169.254.0.0/16 fe80::/10 224.0.0.0/24 ff02::/16";

function addressPart(text: string): string {
  return text.split("/")[0];
}

/** This gives IPv4 or IPv6 for an address or a range, and "" for anything else. */
export function familyOf(text: string): string {
  const bits = plainBitsOf(addressPart(text));
  return bits == "" ? "" : bits.length == IPV4_BITS ? "IPv4" : "IPv6";
}

function plainBitsOf(address: string): string {
  const bits = bitsOf(address);
  return isInAnyRange([MAPPED], address) ? bits.slice(-IPV4_BITS) : bits;
}

/** This gives the bits that all the addresses of a valid range share. */
function prefixOf(range: string): string {
  return bitsOf(addressPart(range)).substring(0, naturalNumber(range.split("/")[1]));
}

export function isStrictlyWithin(inner: string, outer: string): bool {
  const prefix = prefixOf(outer);
  return (
    familyOf(inner) == familyOf(outer) && prefixOf(inner).length > prefix.length && prefixOf(inner).startsWith(prefix)
  );
}

/** This says whether a range such as `10.0.0.1/8` names more than its network. */
export function hasHostBits(range: string): bool {
  return isCidrRange(range) && bitsOf(addressPart(range)).includes("1", prefixOf(range).length);
}

/** This says whether an address or a range is written as RFC 5952 asks, and without leading zeros. Other text passes. */
export function isCanonical(text: string): bool {
  if (isIpAddress(text)) return canonicalForm(text) == text;
  if (!isCidrRange(text)) return true;
  return `${canonicalForm(addressPart(text))}/${naturalNumber(text.split("/")[1])}` == text;
}

function canonicalForm(address: string): string {
  const bits = plainBitsOf(address);
  const width = bits.length == IPV4_BITS ? 8 : 16;
  const groups: string[] = [];
  for (let at = 0; at < bits.length; at += width)
    groups.push(I32.parseInt(bits.substr(at, width), 2).toString(width == 8 ? 10 : 16));
  if (width == 8) return groups.join(".");
  // The first of the longest runs of two or more zeros is left out.
  const padded = `:${groups.join(":")}:`;
  for (let count = groups.length; count >= 2; count--) {
    const at = padded.indexOf(`${":0".repeat(count)}:`);
    if (at >= 0) return `${padded.slice(1, max(1, at))}::${padded.slice(at + 2 * count + 1, -1)}`;
  }
  return groups.join(":");
}

/** Traffic can be sent to no address that means something else on each node. */
export function checkRoutable(addresses: Fields): void {
  addresses
    .filter(
      (address) => isIpAddress(address.text) && isInAnyRange(SPECIAL_RANGES.split(" "), canonicalForm(address.text)),
    )
    .reject("is unspecified, loopback or link-local", "use an address that other nodes can reach");
}

/** Such a list has one address or range of each family at most. */
export function checkOnePerFamily(lists: Fields): void {
  lists
    .repeatsBy((item: Node): string => (familyOf(item.text) != "" ? familyOf(item.text) : item.key))
    .reject("is the second of its IP family", "keep one for IPv4 and one for IPv6");
}
