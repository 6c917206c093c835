import { execFile } from "node:child_process";
import { join } from "node:path";
import { COMMAND, folderWith } from "../../../support/cli.ts";

export interface Outcome {
  status: number | string;
  stdout: string;
  stderr: string;
}

/** Runs `wardpack push` while this process's servers answer, and never with the user's own credentials. */
export function push(args: string[], env: NodeJS.ProcessEnv = {}): Promise<Outcome> {
  const nobody = { DOCKER_CONFIG: folderWith({}), DOCKER_AUTH_CONFIG: "", REGISTRY_AUTH_FILE: "" };
  const options = { env: { ...process.env, ...nobody, ...env } };
  return new Promise((finish) => {
    execFile(process.execPath, [COMMAND, "push", ...args], options, (error, stdout, stderr) =>
      finish({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

export function dockerConfig(config: object | string) {
  return { DOCKER_CONFIG: folderWith({ "config.json": typeof config === "string" ? config : JSON.stringify(config) }) };
}

export function base64(text: string) {
  return Buffer.from(text).toString("base64");
}

export function loggedIn(host: string, username: string, password: string) {
  return dockerConfig({ auths: { [host]: { auth: base64(`${username}:${password}`) } } });
}

export function fileWith(name: string, contents: Buffer | string) {
  return join(folderWith({ [name]: contents }), name);
}
