/** Implements Kubernetes' functions of IP addresses and CIDR ranges. */
import { expectText, expectValid } from "./values.ts";

/** An address with a `prefix` is a range. */
export class Address {
  constructor(
    /** The bits are ones and zeros, so that a range is a prefix of its addresses. */
    readonly bits: string,
    readonly prefix?: number,
  ) {}

  toString(): string {
    const isShort = this.bits.length === 32;
    const parts = (this.bits.match(isShort ? /.{8}/g : /.{16}/g) ?? []).map((part) => Number.parseInt(part, 2));
    const text = isShort ? parts.join(".") : shortened(parts.map((part) => part.toString(16)).join(":"));
    return this.prefix === undefined ? text : `${text}/${this.prefix}`;
  }
}

function shortened(ipv6: string): string {
  return new URL(`http://[${ipv6}]`).hostname.slice(1, -1);
}

function bitsOf(parts: string[], radix: number, width: number): string {
  const numbers = parts.map((part) => Number.parseInt(part || "0", radix));
  return numbers.map((number) => number.toString(2).padStart(width, "0")).join("");
}

function isIpv4(text: string): boolean {
  const parts = text.split(".");
  return parts.length === 4 && parts.every((part) => /^(?:0|[1-9]\d{0,2})$/.test(part) && Number(part) < 256);
}

function isIpv6(text: string): boolean {
  return /^[\da-f:.]+$/i.test(text) && URL.canParse(`http://[${text}]`);
}

/** The server takes neither zones nor IPv4 addresses mapped into IPv6. */
function parseAddress(text: string): Address | undefined {
  if (isIpv4(text)) return new Address(bitsOf(text.split("."), 10, 8));
  if (!isIpv6(text)) return undefined;
  const [head = "", tail = ""] = shortened(text)
    .split("::")
    .map((half) => bitsOf(half.split(":"), 16, 16));
  const bits = head + tail.padStart(128 - head.length, "0");
  return /^0{80}1{16}/.test(bits) ? undefined : new Address(bits);
}

function parseRange(text: string): Address | undefined {
  const [, start = "", prefix] = /^(.*)\/(0|[1-9]\d*)$/.exec(text) ?? [];
  const bits = parseAddress(start)?.bits;
  return bits && Number(prefix) <= bits.length ? new Address(bits, Number(prefix)) : undefined;
}

function addressOf(value: unknown): Address {
  return value instanceof Address
    ? new Address(value.bits)
    : expectValid(parseAddress(expectText(value)), "IP address");
}

function rangeOf(value: unknown): Address {
  return value instanceof Address ? value : expectValid(parseRange(expectText(value)), "CIDR range");
}

function contains(range: Address, { bits, prefix = bits.length }: Address): boolean {
  const network = range.bits.slice(0, range.prefix);
  return bits.length === range.bits.length && prefix >= network.length && bits.startsWith(network);
}

function isIn(...ranges: string[]): (address: unknown) => boolean {
  return (address) => ranges.some((range) => contains(rangeOf(range), addressOf(address)));
}

const UNSPECIFIED = ["0.0.0.0/32", "::/128"];
const LOOPBACK = ["127.0.0.0/8", "::1/128"];
const LINK_LOCAL = ["169.254.0.0/16", "fe80::/10"];
const isNotGlobal = isIn(...UNSPECIFIED, ...LOOPBACK, ...LINK_LOCAL, "224.0.0.0/4", "ff00::/8", "255.255.255.255/32");

export const ADDRESS_FUNCTIONS = {
  ip: addressOf,
  cidr: rangeOf,
  isIP: (text: unknown) => parseAddress(expectText(text)) !== undefined,
  isCIDR: (text: unknown) => parseRange(expectText(text)) !== undefined,
  ip_isCanonical: (text: unknown) => String(addressOf(text)) === text,
  family: (address: unknown) => (addressOf(address).bits.length === 32 ? 4n : 6n),
  isUnspecified: isIn(...UNSPECIFIED),
  isLoopback: isIn(...LOOPBACK),
  isLinkLocalUnicast: isIn(...LINK_LOCAL),
  isLinkLocalMulticast: isIn("224.0.0.0/24", ...[..."0123456789abcdef"].map((flags) => `ff${flags}2::/16`)),
  isGlobalUnicast: (address: unknown) => !isNotGlobal(address),
  containsIP: (range: unknown, address: unknown) => contains(rangeOf(range), addressOf(address)),
  containsCIDR: (range: unknown, inner: unknown) => contains(rangeOf(range), rangeOf(inner)),
  prefixLength: (range: unknown) => BigInt(rangeOf(range).prefix ?? 0),
  masked: (range: unknown) => {
    const { bits, prefix } = rangeOf(range);
    return new Address(bits.slice(0, prefix).padEnd(bits.length, "0"), prefix);
  },
};
