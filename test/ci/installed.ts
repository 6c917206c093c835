import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { packageRoot } from "../../host/installation.ts";
import { COMMAND, folderWith } from "../support/cli.ts";

/** A PATH on which `wardpack` is a script that ends by running the built command. */
export function pathWithWardpack(firstLines = "") {
  const folder = folderWith({});
  const script = `#!/bin/sh\n${firstLines}\nexec "${process.execPath}" "${COMMAND}" "$@"\n`;
  writeFileSync(join(folder, "wardpack"), script, { mode: 0o755 });
  return folder + delimiter + process.env.PATH;
}

/** Puts this checkout's build where bootstrap/ would have installed one, which spares a test the minutes. */
export function seedInstallation(folder: string) {
  mkdirSync(join(folder, ".."), { recursive: true });
  symlinkSync(packageRoot, folder);
}

export function pod(name: string, container = "", spec = "") {
  return `apiVersion: v1
kind: Pod
metadata:
  name: ${name}
  labels: { app: ${name} }
spec:
${spec && `  ${spec}\n`}  containers:
    - name: app
      image: ghcr.io/acme/app:1
${container && `      ${container}\n`}`;
}

export const PRIVILEGED = "securityContext: { privileged: true }";
