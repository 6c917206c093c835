/** This file knows IPv4 and IPv6 ranges. An address is held as a string of its bits, so that a range is a prefix. */

import { hexValue } from "../text/ascii";
import { naturalNumber } from "../text/strings";

const IPV4_BITS = 32;
const IPV6_BITS = 128;
const LONGEST_ADDRESS = 45;

/** This says whether `address` is one of `ranges`, which are addresses or CIDR ranges, or lies in one. */
export function isInAnyRange(ranges: string[], address: string): bool {
  const bits = bitsOf(address);
  for (let i = 0; bits != "" && i < ranges.length; i++) {
    const slash = ranges[i].indexOf("/");
    const network = bitsOf(slash < 0 ? ranges[i] : ranges[i].substring(0, slash));
    const prefix = slash < 0 ? network.length : naturalNumber(ranges[i].substring(slash + 1));
    if (network.length == bits.length && prefix >= 0 && bits.startsWith(network.substring(0, prefix))) return true;
  }
  return false;
}

/** This gives the value of a grant for a valid CIDR range, which covers that of each range within it. */
export function rangeAsPattern(range: string): string {
  const parts = range.trim().split("/");
  const bits = bitsOf(parts[0]);
  return `${bits.length}:${bits.substring(0, naturalNumber(parts[1]))}*`;
}

export function isIpAddress(text: string): bool {
  return bitsOf(text) != "";
}

export function isCidrRange(text: string): bool {
  const slash = text.indexOf("/");
  const bits = bitsOf(text.substring(0, slash));
  const prefix = naturalNumber(text.substring(slash + 1));
  return bits != "" && prefix >= 0 && prefix <= bits.length;
}

/** This gives "" for what is no address. */
export function bitsOf(address: string): string {
  if (address.length > LONGEST_ADDRESS) return "";
  return address.includes(":") ? ipv6Bits(address) : ipv4Bits(address);
}

function ipv4Bits(address: string): string {
  const octets = address.split(".");
  let bits = "";
  for (let i = 0; i < octets.length; i++) {
    const octet = naturalNumber(octets[i]);
    if (octet < 0 || octet > 255) return "";
    bits += binary(octet, 8);
  }
  return bits.length == IPV4_BITS ? bits : "";
}

function ipv6Bits(address: string): string {
  const groups = address.split(":");
  let bits = "";
  let gap = -1;
  for (let i = 0; i < groups.length; i++) {
    const group = groups[i];
    if (i == groups.length - 1 && ipv4Bits(group) != "") {
      bits += ipv4Bits(group);
      break;
    }
    if (group.length > 4 || (group == "" && gap >= 0 && gap != bits.length)) return "";
    if (group == "") gap = bits.length;
    else bits += "0000".repeat(4 - group.length);
    for (let j = 0; j < group.length; j++) {
      const digit = hexValue(group.charCodeAt(j));
      if (digit < 0) return "";
      bits += binary(digit, 4);
    }
  }
  if (gap < 0 || bits.length > IPV6_BITS) return bits.length == IPV6_BITS ? bits : "";
  return bits.substring(0, gap) + "0".repeat(IPV6_BITS - bits.length) + bits.substring(gap);
}

function binary(value: i32, width: i32): string {
  let bits = "";
  for (let shift = width - 1; shift >= 0; shift--) bits += (value >> shift) & 1 ? "1" : "0";
  return bits;
}
