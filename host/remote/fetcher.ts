import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../config/config.ts";
import { isMirror, mappingOf } from "../config/repositories.ts";
import type { Address, Fetched } from "../render/remote.ts";
import { withoutLogin } from "../util/repository-url.ts";
import type { RemoteOptions } from "./lazy.ts";

export class Fetcher {
  constructor(readonly options: RemoteOptions) {}

  async fetch(address: Address, { repositories }: Config): Promise<Fetched> {
    const url = address.type === "chart" ? `${address.url}/${address.name}` : address.url;
    const mapping = mappingOf(repositories, url, address.type);
    if (mapping && !isMirror(mapping.target)) {
      const { target, rest } = mapping;
      const whole = join(target, ...rest);
      const charts = [whole, join(target, "charts", ...rest), target];
      const isChart = (folder: string): boolean => existsSync(join(folder, "Chart.yaml"));
      const chart = address.type === "chart" || address.type === "oci" ? charts.find(isChart) : undefined;
      const path = chart ?? whole;
      if (existsSync(path)) return { path: realpathSync(path), isMapped: true };
    }
    const cause = `its ${address.type === "chart" ? "chart" : "source"} is remote and not in the cache`;
    const remedy = "add --allow-remote to fetch it, or map its address to a folder under `repositories`";
    return { omission: { cause, detail: withoutLogin(url), remedy } };
  }
}
