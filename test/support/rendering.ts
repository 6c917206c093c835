/** Small charts and kustomizations, and ways to look at what `check` makes of them. */
import { execFile, execFileSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, join } from "node:path";
import { onTestFinished } from "vitest";
import { COMMAND, checkJson, folderWith } from "./cli.ts";

export type Files = Record<string, string>;

interface Located {
  lineUnknown?: boolean;
  file: string;
  line?: number;
}

/** A Deployment whose container starts on line 14, with its image on line 15 and `more` from line 16 on. */
export function deployment(name: string, more = "", image = "nginx:1.27") {
  return `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
  selector:
    matchLabels: {app: ${name}}
  template:
    metadata:
      labels:
        app: ${name}
    spec:
      containers:
        - name: app
          image: ${image}
${more.replace(/^(?=.)/gm, "          ")}`;
}

/** A strategic merge patch whose first container starts on line 8. */
export function patch(name: string, containers: string) {
  return `apiVersion: apps/v1
kind: Deployment
metadata: {name: ${name}}
spec:
  template:
    spec:
      containers:
${containers.replace(/^(?=.)/gm, "        ")}`;
}

export const PRIVILEGED = "securityContext:\n  privileged: true\n";

export function indented(text: string, width: number) {
  return text.replace(/^(?=.)/gm, " ".repeat(width));
}

export function chartFile(name: string, more = "") {
  return `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n${more}`;
}

export function checkIn(files: Files, args: string[] = [], env?: NodeJS.ProcessEnv) {
  return checkJson(args, { cwd: folderWith(files), env });
}

export function placesOf(entries: Located[]) {
  return entries.map(({ file, line, lineUnknown }) => (line === undefined || lineUnknown ? file : `${file}:${line}`));
}

/** An environment in which only these programs can be found. */
export function withOnly(...programs: string[]) {
  const folder = folderWith({});
  for (const program of programs) {
    const homes = (process.env.PATH ?? "").split(delimiter);
    symlinkSync(homes.map((home) => join(home, program)).find(existsSync) as string, join(folder, program));
  }
  return { PATH: folder };
}

/** A server on the loopback interface that notes every request. */
export async function serve(pages: Record<string, string | Buffer> = {}) {
  const requests: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    requests.push(url);
    response.writeHead(url in pages ? 200 : 404).end(pages[url]);
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}

/** Like `checkJson`, but lets this process's servers answer meanwhile. */
export function checkWhileServing(cwd: string, args: string[] = []): Promise<ReturnType<typeof checkJson>> {
  return new Promise((finish) => {
    execFile(process.execPath, [COMMAND, "check", "--format", "json", ...args], { cwd }, (error, stdout) =>
      finish({ status: error?.code ?? 0, ...JSON.parse(stdout) }),
    );
  });
}

/** Under `env`, the shell runs `command` with the arguments of each call of the program. `notes` gives what it printed. */
export function noting(program: string, command: string) {
  const bin = folderWith({ notes: "" });
  const real = execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();
  writeFileSync(join(bin, program), `#!/bin/sh\n(${command}) >> "${bin}/notes"\nexec "${real}" "$@"\n`, {
    mode: 0o755,
  });
  return {
    env: { PATH: `${bin}${delimiter}${process.env.PATH}` },
    notes: () => readFileSync(join(bin, "notes"), "utf8").split("\n").filter(Boolean),
  };
}
