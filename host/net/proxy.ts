/** Chooses the proxy as Go does, so that an environment that suits kubectl suits us. */
import { BlockList, isIP } from "node:net";
import { NetworkError } from "./failure.ts";
import { bareHost, parseUrl } from "./url.ts";

const SCHEMES = ["http://", "https://", "socks5://", "socks5h://"];
const LOOPBACK = "localhost,127.0.0.0/8,::1";

export interface ProxyOptions {
  env: NodeJS.ProcessEnv;
  /** A kubeconfig's proxy-url comes before the environment, and NO_PROXY does not apply to it. */
  proxyUrl?: string;
}

function isWithin(host: string, network: string, bits: number): boolean {
  const family = isIP(network);
  if (family !== isIP(host) || !(bits <= (family === 4 ? 32 : 128))) return false;
  const type = family === 4 ? "ipv4" : "ipv6";
  const range = new BlockList();
  range.addSubnet(network, bits, type);
  return range.check(host, type);
}

/** An entry of NO_PROXY is `*`, a CIDR range, or an address or domain with an optional port. */
function exempts(entry: string, server: URL): boolean {
  if (entry === "*") return true;
  const host = bareHost(server);
  const [, network = "", bits] = /^(.+)\/(\d+)$/.exec(entry) ?? [];
  if (isIP(network)) return isWithin(host, network, Number(bits));
  const [, name = entry, port] = /^\[(.+)\]:(\d+)$/.exec(entry) ?? /^([^:]+):(\d+)$/.exec(entry) ?? [];
  if (port && port !== (server.port || (server.protocol === "https:" ? "443" : "80"))) return false;
  if (isIP(name)) return isWithin(host, name, isIP(name) === 4 ? 32 : 128);
  if (isIP(host) || name === "") return false;
  const domain = name.replace(/^\*\./, ".");
  return domain.startsWith(".") ? host.endsWith(domain) : host === domain || host.endsWith(`.${domain}`);
}

function parseProxy(address: string, source: string): URL {
  const url = parseUrl(address, SCHEMES);
  if (url) return url;
  throw new NetworkError("bad-address", `${source} is not a URL that starts with ${SCHEMES.join(" or ")}`);
}

export function proxyFor(server: URL, { env, proxyUrl }: ProxyOptions): URL | undefined {
  if (proxyUrl) return parseProxy(proxyUrl, "the kubeconfig's proxy-url");
  const variable = (name: string): string => env[name] || env[name.toLowerCase()] || "";
  const name = server.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const exemptions = `${LOOPBACK},${variable("NO_PROXY")}`.toLowerCase().split(",");
  if (!variable(name) || exemptions.some((entry) => exempts(entry.trim(), server))) return undefined;
  return parseProxy(variable(name), name);
}
