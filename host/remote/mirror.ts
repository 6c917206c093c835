import type { Mapping } from "../config/repositories.ts";
import type { Address } from "../render/remote.ts";

/** Gives the address at the mirror. The cache knows it by that alone, so a mirror never stands for the real server. */
export function mirrored(address: Address, { target, rest }: Mapping): Address {
  const [, base = "", query = ""] = /^([^?]*?)\/*(\?.*)?$/s.exec(target) ?? [];
  const url = [base, ...rest.map((name) => name.replace(/[?#% ]/g, encodeURIComponent))].join("/");
  if (address.type === "file") {
    const lookup = address.lookup && { ...address.lookup, isFromFlag: false };
    return { ...address, lookup, url: url + (query || (/\?.*/s.exec(address.url)?.[0] ?? "")) };
  }
  if (address.type === "git")
    return { ...address, url: rest.length > 0 && /\.git\/*$/.test(address.url) ? `${url}.git` : url };
  const isRegistry = /^oci:/i.test(url);
  if (address.type === "oci" && isRegistry) return { ...address, url };
  const name = address.type === "chart" ? address.name : (/([^/]*)\/*$/.exec(address.url)?.[1] ?? "");
  const version = address.type === "chart" ? address.version : address.ref.semver || address.ref.tag || "";
  const [, repository = "", last = ""] = /^(.*)\/(.*)$/s.exec(url) ?? [];
  // An entry for one chart may name the Helm repository that has it, or the chart's own address.
  const chart = isRegistry || last === name ? { url: repository + query, name: last } : { url: url + query, name };
  return { type: "chart", ...chart, version, isInsecure: address.isInsecure };
}
