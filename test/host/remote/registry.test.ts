import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { folderWith } from "../../support/cli.ts";
import { missingPrograms } from "../../support/programs.ts";
import { missingRegistry, REGISTRY_USER, startRegistry } from "../../support/registry.ts";
import { describeUnless } from "../../support/skip.ts";
import {
  basic,
  chart,
  chartArchive,
  chartYaml,
  cutting,
  fileServer,
  helmRepository,
  offline,
  online,
  passingTo,
  serve,
  sha256,
  useOwnHome,
  useProxyTo,
  writeAtHome,
} from "./servers.ts";

useOwnHome();
const oci = (url, ref = {}, more = {}) => ({ type: "oci", url, ref, ...more });
const auths = (host, login) => ({ auths: { [host]: { auth: basic(login).slice(6) } } });

/** It has web 1.0.0 and 1.1.0, with one tag on each page. It wants a token, and sends blobs from another server. */
async function tokenRegistry(accepts = (_login) => true) {
  const [blobs, registry] = [await fileServer({}), await fileServer({})];
  const tokens = await serve(({ headers }, response) =>
    response.writeHead(accepts(headers.authorization) ? 200 : 401).end('{"token": "granted"}'),
  );
  for (const version of ["1.0.0", "1.1.0"]) {
    const archive = chartArchive("web", version);
    const layers = [
      { mediaType: "application/vnd.cncf.helm.chart.content.v1.tar+gzip", digest: `sha256:${sha256(archive)}` },
    ];
    blobs.files[`/v2/web/blobs/${layers[0].digest}`] = archive;
    registry.files[`/v2/web/manifests/${version}`] = JSON.stringify({ layers });
  }
  registry.intercept = ({ url, headers }, response) => {
    if (headers.authorization !== "Bearer granted")
      return response.writeHead(401, { "www-authenticate": `Bearer realm="${tokens.url}/token",service="test"` }).end();
    if (url.includes("blobs")) return response.writeHead(307, { location: blobs.url + url }).end();
    if (url.includes("last=")) return response.end('{"tags": ["1.1.0", "latest"]}');
    return (
      url.includes("tags") &&
      response.writeHead(200, { link: '</v2/web/tags/list?last=1.0.0>; rel="next"' }).end('{"tags": ["1.0.0"]}')
    );
  };
  return { ...registry, blobs, tokens, oci: `oci://${registry.host}` };
}

describe("a registry with tokens", () => {
  it("gets Docker's login, lists its tags in pages, and has its token kept from the server of blobs", async () => {
    const registry = await tokenRegistry((login) => login === basic("me:secret"));
    expect(await online(chart(registry.oci, "web"))).toMatchObject({
      cause: "its chart needs a login",
      detail: expect.stringContaining("docker login"),
    });
    writeAtHome(".docker/config.json", auths(registry.host, "me:secret"));
    expect((await online(chart(registry.oci, "web", "1.x"))).version).toBe("1.1.0");
    expect(registry.tokens.seen.at(-1)).toBe("/token?service=test&scope=repository%3Aweb%3Apull");
    expect(registry.blobs.logins).toEqual([undefined]);
  });

  it.each([
    ["has expired", (host) => auths(host, "me:expired")],
    ["needs a helper that is missing", () => ({ credsStore: "wardpack-absent" })],
  ])("gives what is public though the login %s", async (_, settings) => {
    const registry = await tokenRegistry((login) => login === undefined);
    writeAtHome(".docker/config.json", settings(registry.host));
    expect((await online(chart(registry.oci, "web", "1.0.0"))).version).toBe("1.0.0");
  });

  it("is held to the digests of a manifest and of a layer", async () => {
    const registry = await tokenRegistry();
    const digest = `sha256:${"0".repeat(64)}`;
    registry.files[`/v2/web/manifests/${digest}`] = registry.files["/v2/web/manifests/1.0.0"];
    expect((await online(oci(`${registry.oci}/web`, { digest }))).detail).toContain("does not have the digest");
    for (const path in registry.blobs.files) registry.blobs.files[path] = chartArchive("web", "6.6.6");
    expect((await online(chart(registry.oci, "web"))).detail).toContain("does not have the digest");
  });

  it("serves a chart that an index lists, and one that is mapped to it", async () => {
    const [registry, repository] = [await tokenRegistry(), await helmRepository({ db: ["2.0.0"] })];
    repository.publish("web", "1.0.0", { urls: [`${registry.oci}/web:1.0.0`] });
    expect((await online(chart(repository.charts, "web"))).version).toBe("1.0.0");
    const repositories = {
      "https://charts.test": registry.oci,
      "oci://registry.test/a": registry.oci,
      "oci://registry.test/a/db": repository.charts,
    };
    expect((await online(chart("https://charts.test/", "web"), repositories)).version).toBe("1.1.0");
    expect((await online(oci("oci://registry.test/a/web", { tag: "1.0.0" }), repositories)).version).toBe("1.0.0");
    expect((await online(oci("oci://registry.test/a/db", { semver: "2" }), repositories)).version).toBe("2.0.0");
  });

  it.each([
    ["web/../../x", {}],
    ["web?a=b", {}],
    ["web", { tag: "../../x" }],
    ["web", { digest: "latest" }],
  ])("is not asked for %s %j", async (name, ref) => {
    const registry = await tokenRegistry();
    expect((await online(oci(`${registry.oci}/${name}`, ref))).cause).toMatch(/never fetched|cannot be read/);
    expect(registry.seen).toEqual([]);
  });
});

describeUnless([missingRegistry, missingPrograms("helm", "flux")], "a real registry", () => {
  const { username, password } = REGISTRY_USER;

  async function registryWith(access) {
    const { address, stop } = await startRegistry(access);
    onTestFinished(stop);
    const cwd = folderWith({});
    const program = (name, ...args) => execFileSync(name, args, { cwd, encoding: "utf8", stdio: "pipe" });
    const pushChart = (version) => {
      const long = `templates/${"long-name/".repeat(12)}${"a".repeat(120)}.yaml`;
      program("helm", "package", folderWith({ "Chart.yaml": chartYaml("web", version), [long]: "long" }));
      program("helm", "push", "--plain-http", join(cwd, `web-${version}.tgz`), `oci://${address}/charts`);
      return long;
    };
    return { address, stop, program, pushChart, port: Number(address.split(":")[1]) };
  }

  it("gives what helm pushed, to the login that helm stored, and is not needed afterwards", async () => {
    const { address, stop, program, pushChart } = await registryWith("htpasswd");
    const web = (version) => chart(`oci://${address}/charts`, "web", version);
    expect((await online(web(""))).cause).toBe("its chart needs a login");
    program("helm", "registry", "login", "--plain-http", address, "-u", username, "-p", password);
    const [long] = ["1.0.0", "1.1.0+b7", "2.0.0-rc.1"].map(pushChart);
    const cases = Object.entries({
      "": "1.1.0+b7",
      "1.0.0": "1.0.0",
      "1.1.0": "1.1.0+b7",
      "1.1.0+b7": "1.1.0+b7",
      ">=1.0.0-0": "2.0.0-rc.1",
    });
    for (const [range, version] of cases)
      expect(await online(web(range))).toMatchObject({ version, files: { [long]: "long" } });
    expect((await online(oci(`oci://${address}/charts/web`, { tag: "1.1.0+b7" }))).version).toBe("1.1.0+b7");
    for (const absent of [web("3.0.0"), { ...web("1.0.0"), name: "wbe" }])
      expect((await online(absent)).isFault).toBe(true);
    await stop();
    for (const [range, version] of cases) expect((await offline(web(range))).version).toBe(version);
    expect((await online(web("1.0.0"))).version).toBe("1.0.0");
    expect((await online(web(""))).detail).toContain("the connection was refused");
  });

  it("gives what flux pushed, by tag, range and digest", async () => {
    const { address, program } = await registryWith("anonymous");
    const url = `oci://${address}/apps/shop`;
    const push = (tag, text = tag) => {
      const flags = [
        "--source=test",
        "--revision=test",
        "--output=json",
        `--path=${folderWith({ "deploy/a.yaml": text })}`,
      ];
      return JSON.parse(program("flux", "push", "artifact", `${url}:${tag}`, ...flags)).digest;
    };
    const [digest] = ["v1.0.0", "v1.1.0", "v1.2.0-rc.1", "v1.2.0-test.1", "latest"].map((tag) => push(tag));
    const textOf = async (fetch, ref) => (await fetch(oci(url, ref))).files["deploy/a.yaml"];
    expect(await textOf(online, { digest, tag: "latest" })).toBe("v1.0.0");
    expect(await textOf(online, { semver: "^1" })).toBe("v1.1.0");
    expect(await textOf(online, { semver: ">=1.0.0-0", semverFilter: "(?i)-RC" })).toBe("v1.2.0-rc.1");
    expect(await textOf(online, {})).toBe("latest");
    push("latest", "newer");
    expect([await textOf(offline, {}), await textOf(online, {})]).toEqual(["latest", "newer"]);
    expect((await online(oci(url, {}, { mediaType: "other" }))).isFault).toBe(true);
  });

  it("is reached through a proxy and after a cut, over plain HTTP only if the source says so", async () => {
    const { port, pushChart } = await registryWith("anonymous");
    pushChart("1.0.0");
    const front = await serve(passingTo(port));
    front.intercept = cutting(/blobs/, 1);
    const seen = await useProxyTo(front.port);
    const web = chart("oci://registry.test:5000/charts", "web", "1.0.0");
    expect((await online(web)).detail).toContain("does not speak TLS");
    expect((await online({ ...web, isInsecure: true })).version).toBe("1.0.0");
    expect(seen.filter((url) => url.includes("blobs"))).toHaveLength(2);
    expect((await offline(web)).cause).toContain("not in the cache");
  });
});
