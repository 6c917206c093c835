/** Puts one request to policy-server over and over with wrk, which costs the shared cores less than a client in Node. */
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { LOOPBACK } from "../../test/support/servers.ts";

export const CONNECTIONS = 32;

/** Counts the replies that differ from the expected one. */
const SCRIPT = `
local function contents(name) return io.open(name):read("*a") end
wrk.method, wrk.body = "POST", contents("request.json")
wrk.headers["Content-Type"] = "application/json"
local expected, threads = contents("reply.json"), {}
wrong = 0
function setup(thread) table.insert(threads, thread) end
function response(status, _, body) if status ~= 200 or body ~= expected then wrong = wrong + 1 end end
function done(summary)
  local errors = summary.errors
  local failed = threads[1]:get("wrong") + errors.connect + errors.read + errors.write + errors.timeout
  print(string.format('{"requests":%d,"seconds":%f,"failed":%d}', summary.requests, summary.duration / 1e6, failed))
end
`;

export interface Exchange {
  port: number;
  policy: string;
  request: string;
  reply: string;
}

export function urlOf({ port, policy }: Pick<Exchange, "port" | "policy">): string {
  return `http://${LOOPBACK}:${port}/validate/${policy}`;
}

export async function repeat(exchange: Exchange, seconds: number): Promise<{ requests: number; seconds: number }> {
  const cwd = mkdtempSync(join(tmpdir(), "wardpack-wrk-"));
  try {
    const files = { "script.lua": SCRIPT, "request.json": exchange.request, "reply.json": exchange.reply };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    const args = ["-t1", `-c${CONNECTIONS}`, `-d${seconds}s`, "--timeout=10s", "-s", "script.lua", urlOf(exchange)];
    const { stdout } = await promisify(execFile)("wrk", args, { cwd });
    const { failed, ...run } = JSON.parse(stdout.slice(stdout.lastIndexOf("{")));
    if (failed > 0 || run.requests === 0)
      throw new Error(`${exchange.policy}: ${failed} of ${run.requests} requests failed or got another reply`);
    return run;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
