/** Finds what `docker login` or `podman login` stored. No error quotes the file or a helper's output, since both hold secrets. */

import { type ExecFileException, execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { killOnInterrupt } from "../../system/cleanup.ts";
import { causeOf, orUserError, UserError, unlessMissing } from "../../util/errors.ts";
import { isMap, jsonMapIn, textAt } from "../../util/values.ts";
import { isDockerHub } from "./docker-hub.ts";

export interface Credentials {
  /** Messages name the file or the helper that the credentials came from. */
  source: string;
  /** The name is absent if `secret` is an identity token, which only a token service takes. */
  username?: string;
  secret: string;
}

const DOCKER_HUB_KEY = "https://index.docker.io/v1/";
const IDENTITY_TOKEN_USER = "<token>";
/** This is long enough to unlock a keychain. */
const HELPER_TIMEOUT_SECONDS = 120;

export function dockerConfigFile(env: NodeJS.ProcessEnv): string {
  return join(env.DOCKER_CONFIG || join(homedir(), ".docker"), "config.json");
}

function readConfig(file: string): Record<string, unknown> {
  const text = orUserError(`cannot read ${file}`, () => unlessMissing(() => readFileSync(file, "utf8")));
  const config = jsonMapIn(text?.trim() || "{}");
  if (!config) throw new UserError(`${file} is not a JSON object; mend it, or remove it and log in again`);
  return config;
}

/** Old clients wrote a URL as the key. */
function keyOf(hostOrUrl: string): string {
  const host = hostOrUrl.toLowerCase().replace(/^https?:\/\/|\/.*/g, "");
  return isDockerHub(host) ? DOCKER_HUB_KEY : host;
}

function entryFor(table: unknown, key: string): unknown {
  const entries = isMap(table) ? Object.entries(table) : [];
  return (entries.find(([name]) => name === key) ?? entries.find(([name]) => keyOf(name) === key))?.[1];
}

async function askHelper(
  name: string,
  key: string,
  file: string,
  env: NodeJS.ProcessEnv,
): Promise<Credentials | undefined> {
  if (!/^[\w.-]+$/.test(name)) throw new UserError(`${file}: "${name}" is not the name of a credential helper`);
  const source = `docker-credential-${name}`;
  const [error, stdout] = await new Promise<[ExecFileException | null, string]>((finish) => {
    const options = { env, timeout: HELPER_TIMEOUT_SECONDS * 1000 };
    const child = execFile(source, ["get"], options, (failure, output) => finish([failure, output]));
    killOnInterrupt(child);
    // A helper need not read its input.
    child.stdin?.on("error", () => {}).end(key);
  });
  if (error?.code === "ENOENT") throw new UserError(`${file} names the helper ${source}, which is not on PATH`);
  if (typeof error?.code === "string") throw new UserError(`cannot run ${source}: ${causeOf(error)}`);
  if (error?.killed) throw new UserError(`${source} gave no answer in ${HELPER_TIMEOUT_SECONDS} seconds`);
  if (error) {
    if (stdout.includes("credentials not found")) return undefined;
    throw new UserError(`${source} ended with ${error.code ?? error.signal}; "echo ${key} | ${source} get" shows why`);
  }
  const reply = jsonMapIn(stdout);
  if (!reply) throw new UserError(`${source} did not answer with a JSON object`);
  const [username, secret] = [textAt(reply, "Username") ?? "", textAt(reply, "Secret")];
  if (!secret) return undefined;
  return username === IDENTITY_TOKEN_USER ? { source, secret } : { source, username, secret };
}

function storedIn(entry: unknown, key: string, source: string): Credentials | undefined {
  const identityToken = textAt(entry, "identitytoken");
  if (identityToken) return { source, secret: identityToken };
  const auth = textAt(entry, "auth");
  if (!auth) {
    const [username, secret] = [textAt(entry, "username"), textAt(entry, "password")];
    return username && secret ? { source, username, secret } : undefined;
  }
  const [, username, secret = ""] = /^([^:]+):(.*)$/s.exec(Buffer.from(auth, "base64").toString()) ?? [];
  if (!username) throw new UserError(`${source}: the "auth" of ${key} is not USER:PASSWORD in base64`);
  return { source, username, secret };
}

/** Helm and Podman keep a `file` in the form of Docker's. */
export async function credentialsInFile(
  file: string,
  host: string,
  env: NodeJS.ProcessEnv,
): Promise<Credentials | undefined> {
  const { auths, credHelpers, credsStore } = readConfig(file);
  const key = keyOf(host);
  // An empty name in credHelpers sends this one registry to the file.
  const helper = entryFor(credHelpers, key) ?? credsStore;
  const held = helper && typeof helper === "string" ? await askHelper(helper, key, file, env) : undefined;
  return held ?? storedIn(entryFor(auths, key), key, file);
}

/** As in Docker, the variable can name no helper. */
function credentialsInVariable(host: string, env: NodeJS.ProcessEnv): Credentials | undefined {
  const config = jsonMapIn(env.DOCKER_AUTH_CONFIG?.trim() || "{}");
  if (!config) throw new UserError("DOCKER_AUTH_CONFIG is not a JSON object; mend it, or unset it");
  const key = keyOf(host);
  return storedIn(entryFor(config.auths, key), key, "DOCKER_AUTH_CONFIG");
}

/** The variable comes last, since GitLab sets it to pull a job's image, and the job then logs in to push. */
export async function findCredentials(host: string, env: NodeJS.ProcessEnv): Promise<Credentials | undefined> {
  const podmanFile = env.REGISTRY_AUTH_FILE;
  return (
    (await credentialsInFile(dockerConfigFile(env), host, env)) ??
    (podmanFile ? await credentialsInFile(podmanFile, host, env) : undefined) ??
    credentialsInVariable(host, env)
  );
}
