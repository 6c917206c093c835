import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { serveFolder } from "../../../scripts/playground/static-server.ts";

/** Without them it calls its maker's servers. */
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export function launchChromium() {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({ executablePath: candidates.find(existsSync), args: FLAGS });
}

/** `requests` holds all that reached the server. */
export async function serve(folder: string) {
  const server = await serveFolder(folder, 0);
  const requests: string[] = [];
  server.on("request", ({ method, url }) => requests.push(`${method} ${url}`));
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}/`, requests, close };
}
