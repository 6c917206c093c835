import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { findCredentials } from "../../../../host/remote/registry/credentials.ts";
import { folderWith } from "../../../support/cli.ts";
import { accepting, demanding, mockServer } from "./mock-registry.ts";
import { base64, dockerConfig, push } from "./pushing.ts";

const HOST = "registry.example.com";
const HUB = "https://index.docker.io/v1/";
const auth = base64("ann:pass:word");

const HELPERS = {
  // Its secret is what it was asked.
  echo: 'read -r key; echo "{\\"Username\\": \\"$1\\", \\"Secret\\": \\"$key\\"}"',
  token: `echo '{"Username": "<token>", "Secret": "refresh"}'`,
  empty: "echo credentials not found in native keychain; exit 1",
  broken: "echo hunter2; echo hunter2 >&2; exit 3",
  garbled: "echo hunter2",
};

function environment(config: object | string) {
  const scripts = Object.entries(HELPERS).map(([name, body]) => [`docker-credential-${name}`, `#!/bin/sh\n${body}\n`]);
  const folder = folderWith(Object.fromEntries(scripts));
  for (const [file] of scripts) chmodSync(join(folder, file), 0o755);
  return { ...dockerConfig(config), PATH: folder };
}

describe("Docker's credentials", () => {
  const ann = { username: "ann", secret: "pass:word" };

  it.each([
    ["auth", HOST, { auths: { [HOST]: { auth } } }, ann],
    ["a URL as the key", HOST, { auths: { [`https://${HOST}/v2/`]: { auth } } }, ann],
    ["a byte order mark", HOST, `\ufeff${JSON.stringify({ auths: { [HOST]: { auth } } })}`, ann],
    ["username and password", HOST, { auths: { [HOST]: { username: "ann", password: "pass:word" } } }, ann],
    ["Docker Hub's key", "docker.io", { auths: { [HUB]: { auth } } }, ann],
    ["Docker Hub in a store", "docker.io", { credsStore: "echo" }, { username: "get", secret: HUB }],
    [
      "a helper first",
      HOST,
      { credsStore: "broken", credHelpers: { [HOST]: "echo" } },
      { username: "get", secret: HOST },
    ],
    ["a helper's identity token", HOST, { credsStore: "token" }, { secret: "refresh" }],
    ["the file, if the store has none", HOST, { credsStore: "empty", auths: { [HOST]: { auth } } }, ann],
  ])("are found with %s", async (_name, host, config, expected) => {
    expect(await findCredentials(host, environment(config))).toEqual({ source: expect.any(String), ...expected });
  });

  it.each([`${HOST}:5000`, `${HOST}.example.org`, "example.com", "docker.io"])("are not given to %s", async (host) => {
    expect(await findCredentials(host, environment({ auths: { [HOST]: { auth } } }))).toBeUndefined();
  });

  it.each([
    ['{"auths": hunter2', "config.json is not a JSON object"],
    [{ auths: { [HOST]: { auth: "hunter2" } } }, "is not USER:PASSWORD in base64"],
    [{ credsStore: "absent" }, "docker-credential-absent, which is not on PATH"],
    [{ credsStore: "../echo" }, "is not the name of a credential helper"],
    [{ credsStore: "broken" }, "docker-credential-broken ended with 3"],
    [{ credsStore: "garbled" }, "did not answer with a JSON object"],
  ])("fail on %j, quoting no secret", async (config, message) => {
    const found = findCredentials(HOST, environment(config));
    await expect(found).rejects.toThrow(message);
    await expect(found).rejects.toThrow(/^(?!.*hunter2)/s);
  });

  it("come from Docker's file, else from Podman's, else from DOCKER_AUTH_CONFIG", async () => {
    const loginOf = (user: string, ...hosts: string[]) =>
      JSON.stringify({ auths: Object.fromEntries(hosts.map((host) => [host, { auth: base64(`${user}:x`) }])) });
    const env = {
      ...dockerConfig(loginOf("docker", "a.test")),
      REGISTRY_AUTH_FILE: join(folderWith({ "auth.json": loginOf("podman", "a.test", "b.test") }), "auth.json"),
      DOCKER_AUTH_CONFIG: loginOf("variable", "a.test", "b.test", "c.test"),
    };
    const found = await Promise.all(["a", "b", "c", "d"].map((name) => findCredentials(`${name}.test`, env)));
    expect(found.map((each) => each?.username)).toEqual(["docker", "podman", "variable", undefined]);
    await expect(findCredentials("c.test", { ...env, DOCKER_AUTH_CONFIG: '{"auths": hunter2' })).rejects.toThrow(
      /^DOCKER_AUTH_CONFIG is not a JSON object; mend it, or unset it$/,
    );
  });

  it("are read from the home folder without DOCKER_CONFIG", async () => {
    const { host } = await mockServer(demanding(`Basic ${auth}`, "Basic"));
    const home = folderWith({ ".docker/config.json": JSON.stringify({ auths: { [host]: { auth } } }) });
    expect((await push([host, "kuberay"], { DOCKER_CONFIG: undefined, HOME: home })).status).toBe(0);
  });

  it("come from a helper only when the registry asks", async () => {
    const env = environment({ credsStore: "broken" });
    expect((await push([(await mockServer(accepting)).host, "kuberay"], env)).status).toBe(0);
    const { stderr } = await push([(await mockServer(demanding("none", "Basic"))).host, "kuberay"], env);
    expect(stderr).toContain("docker-credential-broken ended with 3");
    expect(stderr).not.toContain("hunter2");
  });
});
