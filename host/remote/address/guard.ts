/** Keeps an address in a pull request from reaching a cloud's metadata service, which hands out credentials. */

import { type LookupAddress, lookup } from "node:dns";
import { BlockList, isIP, type LookupFunction } from "node:net";

export const FORBIDDEN = "it is a link-local or metadata address";

const METADATA_NAMES = /^(metadata(\.google\.internal|\.goog)?|instance-data(\.ec2\.internal)?)\.?$/i;

const forbidden = new BlockList();
forbidden.addSubnet("169.254.0.0", 16);
forbidden.addSubnet("fe80::", 10, "ipv6");
// This is the same range as NAT64 spells it.
forbidden.addSubnet("64:ff9b::a9fe:0", 112, "ipv6");
// These are the services of AWS and Google over IPv6, and of Alibaba, Azure and Oracle.
forbidden.addSubnet("fd00:ec2::", 32, "ipv6");
forbidden.addAddress("fd20:ce::254", "ipv6");
for (const address of ["100.100.100.200", "168.63.129.16", "192.0.0.192"]) forbidden.addAddress(address);

/** `host` is a name, or an address in its usual form. */
export function isForbidden(host: string): boolean {
  const bare = host.replace(/^\[|\]$|%.*/g, "");
  return isIP(bare) ? forbidden.check(bare, isIP(bare) === 6 ? "ipv6" : "ipv4") : METADATA_NAMES.test(bare);
}

/** The connection uses the very addresses that were checked, so a name cannot change its answer in between. */
export function guardedLookup(resolver = lookup as LookupFunction): LookupFunction {
  return (name, options, done) =>
    resolver(name, options, (error, found: string | LookupAddress[], family) => {
      const addresses = error ? [] : typeof found === "string" ? [found] : found.map(({ address }) => address);
      const refusal =
        addresses.some(isForbidden) && Object.assign(new Error(FORBIDDEN), { code: "ERR_FORBIDDEN_ADDRESS" });
      done(refusal || error, found, family);
    });
}
