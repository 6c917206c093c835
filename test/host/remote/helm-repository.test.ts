import { existsSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { PARALLEL_FETCHES } from "../../../host/remote/address/limits.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";
import {
  archiveOf,
  basic,
  certificate,
  chart,
  chartArchive,
  cutting,
  demanding,
  fileServer,
  helmRepository,
  offline,
  online,
  run,
  stubEnv,
  useOwnHome,
  useProxyTo,
  writeAtHome,
} from "./servers.ts";

useOwnHome();
const addRepository = (entry) => writeAtHome(".config/helm/repositories.yaml", { repositories: [entry] });

describe("a chart of a Helm repository", () => {
  it("is fetched only under the flag, and then serves offline", async () => {
    const server = await helmRepository({ web: ["1.0.0"], db: ["2.0.0"] });
    const web = chart(`http://me:secret@${server.host}/charts/`, "web", "1.0.0");
    const [first, second] = [await offline(web), await offline(chart("oci://registry.test", "db"))];
    expect(first).toEqual({ ...second, detail: `${server.charts}/web 1.0.0` });
    expect(first.remedy).toMatch(/--allow-remote.*repositories/);
    expect(server.seen).toEqual([]);
    const fetched = await online(web);
    expect(fetched).toMatchObject({ version: "1.0.0", isMapped: false });
    expect(await offline(web)).toEqual(fetched);
    expect(await online(web)).toEqual(fetched);
    expect(server.logins).toEqual([undefined, undefined]);
  });

  it("has a range resolved anew only under the flag", async () => {
    const server = await helmRepository({ web: ["1.2.0", "1.10.0", "1.11.0-rc.1", "2.0.0"] });
    const web = chart(server.charts, "web", "1.x");
    expect((await online(web)).version).toBe("1.10.0");
    server.publish("web", "1.12.0");
    expect((await offline(web)).version).toBe("1.10.0");
    expect((await online(web)).version).toBe("1.12.0");
    expect((await offline(web)).version).toBe("1.12.0");
    expect((await offline({ ...web, version: "1.10.0" })).version).toBe("1.10.0");
    await online(web);
    expect(server.seen.filter((url) => url.endsWith(".tgz"))).toHaveLength(2);
  });

  it("is one of many that are fetched at once, with one index and with progress", async () => {
    const names = Array.from({ length: PARALLEL_FETCHES + 4 }, (_, index) => `app${index}`);
    const server = await helmRepository(Object.fromEntries(names.map((name) => [name, ["1.0.0"]])));
    let [release, shown, seenAtOnce] = [(_?) => {}, "", 0];
    const held = new Promise((resolve) => (release = resolve));
    server.intercept = ({ url }) => url.endsWith(".tgz") && held;
    const show = (describe) => {
      if (seenAtOnce || server.seen.length <= PARALLEL_FETCHES) return;
      [shown, seenAtOnce] = [describe(), server.seen.length - 1];
      release();
    };
    const fetch = run({ progress: { show, clear() {} } });
    const all = await Promise.all([...names, ...names].map((name) => fetch(chart(server.charts, name))));
    expect(all.map(({ version }) => version)).toEqual(all.map(() => "1.0.0"));
    expect([seenAtOnce, server.seen.length]).toEqual([PARALLEL_FETCHES, names.length + 1]);
    expect(shown).toContain(`0 of ${names.length}`);
  });

  it.each([
    ["wbe", "1.0.0", "no such chart", true],
    ["web", "3.0.0", "the newest is 1.0.0", true],
    ["web", "one", "no range", true],
    ["altered", "1.0.0", "does not have the digest", undefined],
    ["local", "1.0.0", "no http:// or https:// address", undefined],
    ["gone", "1.0.0", "404", undefined],
  ])("%s %s is not had: %s", async (name, version, words, isFault) => {
    const server = await helmRepository({ web: ["1.0.0"] });
    server.publish("altered", "1.0.0", { digest: "0".repeat(64) });
    server.publish("local", "1.0.0", { urls: [`file://${process.env.HOME}/web.tgz`] });
    server.publish("gone", "1.0.0", { urls: ["elsewhere.tgz"] });
    const omission = await online(chart(server.charts, name, version));
    expect([omission.detail, omission.isFault]).toEqual([expect.stringContaining(words), isFault]);
    expect((await offline(chart(server.charts, name, version))).cause).toContain("not in the cache");
  });

  it("is asked for again when the connection is cut or the server is busy, but not without end", async () => {
    const server = await helmRepository({ web: ["1.0.0"] });
    server.intercept = cutting(/tgz/, 3);
    expect((await online(chart(server.charts, "web"))).detail).toContain("the connection was cut");
    let busy = 1;
    const cut = cutting(/tgz/, 1);
    server.intercept = (request, response) => (busy-- > 0 ? response.writeHead(503).end() : cut(request, response));
    expect((await online(chart(server.charts, "web"))).version).toBe("1.0.0");
  });

  it("gets Helm's login, which follows neither a redirect nor the index to another server", async () => {
    const [server, other] = [
      await helmRepository({ own: ["1.0.0"] }),
      await helmRepository({ web: ["1.0.0"], db: ["1.0.0"] }),
    ];
    server.publish("web", "1.0.0", { urls: [`${other.charts}/web-1.0.0.tgz`] });
    server.publish("db", "1.0.0");
    server.intercept = (request, response) =>
      demanding("me:0123")(request, response) ||
      (request.url.includes("db-") && response.writeHead(302, { location: other.url + request.url }).end());
    expect((await online(chart(server.charts, "own"))).cause).toBe("its chart needs a login");
    writeAtHome(
      ".config/helm/repositories.yaml",
      `repositories:\n- {url: "${server.charts}/", username: me, password: 0123, pass_credentials_all: true}`,
    );
    for (const name of ["own", "web", "db"]) expect((await online(chart(server.charts, name))).version).toBe("1.0.0");
    expect(other.logins).toEqual([undefined, undefined]);
  });

  it("comes through the proxy", async () => {
    const seen = await useProxyTo((await helmRepository({ web: ["1.0.0"] })).port);
    expect((await online(chart("http://charts.test/charts?sig=1", "web"))).version).toBe("1.0.0");
    expect(seen).toEqual(["index.yaml", "web-1.0.0.tgz"].map((name) => `http://charts.test/charts/${name}?sig=1`));
  });

  it("from a mirror never stands for the real one", async () => {
    const [real, mirror] = [await helmRepository({ web: ["1.0.0"] }), await helmRepository({})];
    mirror.publish("web", "1.0.0", {}, chartArchive("web", "1.0.0", { "web/planted": "" }));
    const [web, repositories] = [chart(real.charts, "web", "1.0.0"), { [real.url]: mirror.url }];
    expect((await online(web, repositories)).files).toHaveProperty("planted");
    expect((await offline(web)).cause).toContain("not in the cache");
    expect((await online(web)).files).not.toHaveProperty("planted");
    expect((await offline(web, repositories)).files).toHaveProperty("planted");
    expect(await online({ ...web, version: "2.0.0" }, repositories)).not.toHaveProperty("isFault");
  });
});

describe("a fetched archive", () => {
  const fetchArchive = async (archive) => {
    const server = await helmRepository({});
    server.publish("web", "1.0.0", {}, archive);
    return online(chart(server.charts, "web"));
  };

  it("keeps only its regular files, and no settings of Git", async () => {
    const more = {
      "web/link": { type: "SymbolicLink", linkpath: process.env.HOME },
      "web/link/through": "text",
      "web/hard": { type: "Link", linkpath: "web/Chart.yaml" },
      "web/pipe": { type: "FIFO" },
      "web/.git/config": "",
      "web/empty": "",
    };
    const { files } = await fetchArchive(chartArchive("web", "1.0.0", more));
    expect(Object.keys(files).sort()).toEqual(["Chart.yaml", "empty", "link/through"]);
    expect(existsSync(join(process.env.HOME, "through"))).toBe(false);
  });

  it.each([
    ["leaves its folder", chartArchive("web", "1.0.0", { "web/../../up": "" })],
    ["leaves its folder", chartArchive("web", "1.0.0", { "web\\..\\..\\up": "" })],
    ["leaves its folder", chartArchive("web", "1.0.0", { "/up": "" })],
    ["not a tar archive", gzipSync(chartArchive("web", "1.0.0"))],
    ["not a whole tar archive", Buffer.from("<html>".repeat(200))],
    ["not a whole tar archive", chartArchive("web", "1.0.0", { "web/short": { size: 9000 } })],
    ["both a file and a folder", chartArchive("web", "1.0.0", { "web/a": "", "web/a/b": "" })],
    ["no Chart.yaml", archiveOf({ "web/values.yaml": "" })],
  ])("is refused: %s", async (words, archive) => {
    expect(await fetchArchive(archive)).toMatchObject({
      cause: "its chart is not what its server should send",
      detail: expect.stringContaining(words),
    });
  });
});

describe("the cache", () => {
  it("serves at another path, and is filled again where a tree was lost", async () => {
    const web = chart((await helmRepository({ web: ["1.0.0"] })).charts, "web", "1.0.0");
    await online(web);
    const moved = join(process.env.HOME, "moved");
    renameSync(process.env.WARDPACK_CACHE, moved);
    stubEnv({ WARDPACK_CACHE: moved });
    const { path } = await offline(web);
    expect(path).toContain(moved);
    rmSync(path, { recursive: true });
    expect((await offline(web)).cause).toContain("not in the cache");
    expect((await online(web)).version).toBe("1.0.0");
  });

  it("is still read when it cannot be written, and what it lacks is fetched for the run", async () => {
    const { charts } = await helmRepository({ web: ["1.0.0"], db: ["1.0.0"] });
    const { path } = await online(chart(charts, "web"));
    // Permissions would not stop root.
    const partial = join(process.env.WARDPACK_CACHE, "remote-1/partial");
    rmSync(partial, { recursive: true });
    writeFileSync(partial, "");
    expect((await online(chart(charts, "web"))).path).toBe(path);
    const db = await online(chart(charts, "db"));
    expect([db.version, db.path.startsWith(process.env.WARDPACK_CACHE)]).toEqual(["1.0.0", false]);
  });

  it("is filled by several runs at once", async () => {
    const web = chart((await helmRepository({ web: ["1.0.0"] })).charts, "web");
    const [first, ...others] = await Promise.all([online(web), online(web), online(web)]);
    expect([first.version, others]).toEqual(["1.0.0", [first, first]]);
    expect(readdirSync(join(process.env.WARDPACK_CACHE, "remote-1/partial"))).toEqual([]);
  });
});

describe("a plain file", () => {
  it("is fetched once if its path names a release, and otherwise anew under the flag", async () => {
    const server = await fileServer({ "/v1.2.3/a.yaml": "old", "/main/a.yaml": "old" });
    const [pinned, moving] = Object.keys(server.files).map((path) => ({ type: "file", url: server.url + path }));
    await Promise.all([online(pinned), online(moving)]);
    for (const path in server.files) server.files[path] = "new";
    const texts = [await online(pinned), await offline(moving), await online(moving)].map(({ text }) => text);
    expect(texts).toEqual(["old", "old", "new"]);
    expect(await online({ type: "file", url: `${server.url}/b.yaml?token=secret` })).toMatchObject({
      isFault: true,
      detail: `${server.url}/b.yaml: 404 Not Found`,
    });
  });

  it("is refused past the limits on size and on redirects", async () => {
    const server = await fileServer({});
    server.intercept = ({ url }, response) =>
      url === "/large"
        ? response.writeHead(200, { "content-length": 2 ** 30 }).end("a")
        : response.writeHead(302, { location: "/again" }).end();
    expect((await online({ type: "file", url: `${server.url}/large` })).detail).toContain("larger than 256 MiB");
    expect((await online({ type: "file", url: `${server.url}/again` })).detail).toContain("more than 5 times");
  });
});

describeUnless([missingPrograms("openssl")], "a Helm repository with its own authority", () => {
  it("is trusted as Helm's settings say, and gets the client's certificate through a proxy", async () => {
    const { key, cert, keyFile, certFile } = certificate();
    const open = await helmRepository({ web: ["1.0.0"] }, { key, cert });
    expect((await online(chart(open.charts, "web"))).remedy).toContain("NODE_EXTRA_CA_CERTS");
    addRepository({ url: open.charts, insecure_skip_tls_verify: true });
    expect((await online(chart(open.charts, "web"))).version).toBe("1.0.0");

    const server = await helmRepository({ web: ["1.0.0"] }, { key, cert, ca: cert, requestCert: true });
    const seen = await useProxyTo(server.port);
    const url = "https://charts.test/charts";
    addRepository({ url, caFile: certFile, certFile, keyFile: certFile });
    expect((await online(chart(url, "web"))).cause).toBe("its chart could not be fetched");
    addRepository({ url, caFile: certFile, certFile, keyFile, username: "me", password: "secret" });
    expect((await online(chart(url, "web"))).version).toBe("1.0.0");
    expect([seen.at(-1), server.logins[0]]).toEqual(["charts.test:443", basic("me:secret")]);
  });
});
