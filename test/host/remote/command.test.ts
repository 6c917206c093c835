import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { COMMAND, folderWith } from "../../support/cli.ts";
import { missingPrograms } from "../../support/programs.ts";
import { deployment, PRIVILEGED } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";
import { certificate, chartArchive, gitServer, helmRepository, stubEnv, useOwnHome } from "./servers.ts";

useOwnHome();

const flux = (group, kind, name, spec) =>
  JSON.stringify({
    apiVersion: group.replace("/", ".toolkit.fluxcd.io/"),
    kind,
    metadata: { name, namespace: "apps" },
    spec: { interval: "1h", ...spec },
  });
const release = (name, spec) => flux("helm/v2", "HelmRelease", name, spec);
const SHOP = flux("kustomize/v1", "Kustomization", "shop", {
  path: "./deploy",
  prune: true,
  sourceRef: { kind: "GitRepository", name: "shop" },
});

function check(cwd, ...flags) {
  const args = [COMMAND, "check", "--format", "json", "--select", "privileged-container", ...flags];
  const { promise, resolve } = deferred();
  const child = execFile(process.execPath, args, { cwd }, (error, out) =>
    resolve({ status: error?.signal ?? error?.code ?? 0, ...JSON.parse(out || "{}") }),
  );
  return Object.assign(promise, { child });
}

function deferred() {
  let resolve = (_?) => {};
  return { promise: new Promise((settle) => (resolve = settle)), resolve };
}

const namesIn = ({ findings }) => findings.map(({ object }) => object.name).sort();

/** Each chart holds a privileged Deployment of its own name. */
async function releasesOf(names: string[], tls?) {
  const server = await helmRepository({}, tls);
  for (const name of names)
    server.publish(
      name,
      "1.0.0",
      {},
      chartArchive(name, "1.0.0", { [`${name}/templates/a.yaml`]: deployment(name, PRIVILEGED) }),
    );
  const sourceRef = { kind: "HelmRepository", name: "charts" };
  const objects = [
    flux("source/v1", "HelmRepository", "charts", { url: server.charts }),
    ...names.map((name) => release(name, { chart: { spec: { chart: name, version: "1.0.0", sourceRef } } })),
  ];
  return { server, files: Object.fromEntries(objects.map((text, index) => [`${index}.yaml`, text])) };
}

describeUnless([missingPrograms("helm", "kustomize", "git", "openssl")], "check --allow-remote", () => {
  it("judges charts and sources that were unrendered, and then does so offline", async () => {
    const { key, cert, certFile } = certificate();
    stubEnv({ NODE_EXTRA_CA_CERTS: certFile });
    const [{ server, files }, git] = [await releasesOf(["web"], { key, cert }), await gitServer()];
    git.commit({ "deploy/a.yaml": deployment("shop", PRIVILEGED) });
    const cwd = folderWith({
      ...files,
      "source.yaml": flux("source/v1", "GitRepository", "shop", { url: git.shop, ref: { branch: "trunk" } }),
      "shop.yaml": SHOP,
    });
    stubEnv({ WARDPACK_CACHE: join(cwd, "cache") });
    expect(await check(cwd)).toMatchObject({ status: 2, findings: [], unrendered: [{}, {}] });
    expect([server.seen, git.seen]).toEqual([[], []]);
    const fetched = await check(cwd, "--allow-remote");
    expect([fetched.status, fetched.unrendered, namesIn(fetched)]).toEqual([1, [], ["shop", "web"]]);
    for (const each of [server, git]) each.seen.length = 0;
    expect((await check(cwd)).findings).toEqual(fetched.findings);
    expect([server.seen, git.seen]).toEqual([[], []]);
  });

  it("gives all charts that are not in the cache one cause", async () => {
    const { files } = await releasesOf(["web"]);
    const source = flux("source/v1", "OCIRepository", "db", { url: "oci://registry.test/db", ref: { tag: "1.0.0" } });
    const cwd = folderWith({
      ...files,
      "source.yaml": source,
      "db.yaml": release("db", { chartRef: { kind: "OCIRepository", name: "db" } }),
    });
    const reason = expect.stringContaining("its chart is remote and not in the cache");
    expect((await check(cwd)).unrendered).toMatchObject([{ reason }, { reason }]);
  });

  it("judges the checkout itself, though a mirror serves its host", async () => {
    const git = await gitServer();
    git.git("remote", "add", "origin", "https://git.test/acme/shop");
    git.commit({
      "wardpack.yaml": JSON.stringify({ repositories: { "https://git.test": git.url } }),
      "deploy/a.yaml": deployment("shop", PRIVILEGED),
      "source.yaml": flux("source/v1", "GitRepository", "shop", {
        url: "ssh://git@git.test/acme/shop",
        ref: { branch: "trunk" },
      }),
      "shop.yaml": SHOP,
    });
    expect(await check(git.folder)).toMatchObject({ status: 1, unrendered: [] });
  });

  it("downloads more charts at once than it renders", async () => {
    const names = Array.from({ length: 12 }, (_, index) => `app${index}`).sort();
    const { server, files } = await releasesOf(names);
    const all = deferred();
    server.intercept = ({ url }) => {
      if (server.seen.length > names.length) all.resolve();
      return url.endsWith(".tgz") && all.promise;
    };
    expect(namesIn(await check(folderWith(files), "--allow-remote"))).toEqual(names);
  });

  it.each(["SIGKILL", "SIGTERM"] as const)(
    "leaves a sound cache after %s, which two runs then fill at once",
    async (signal) => {
      const { server, files } = await releasesOf(["web"]);
      const cwd = folderWith(files);
      const killed = check(cwd, "--allow-remote");
      server.intercept = ({ url }, response) => {
        if (url.endsWith(".tgz")) response.write(server.files[url].subarray(0, 50), () => killed.child.kill(signal));
        return url.endsWith(".tgz");
      };
      expect((await killed).status).toBe(signal);
      expect(readdirSync(join(process.env.WARDPACK_CACHE, "remote-1/partial"))).toHaveLength(
        signal === "SIGKILL" ? 1 : 0,
      );
      expect(await check(cwd)).toMatchObject({ status: 2, unrendered: [{}] });

      const both = deferred();
      let waiting = 0;
      server.intercept = ({ url }) => url.endsWith(".tgz") && (++waiting === 2 ? both.resolve() : both.promise);
      const reports = await Promise.all([check(cwd, "--allow-remote"), check(cwd, "--allow-remote")]);
      expect([...reports, await check(cwd)].map(namesIn)).toEqual([["web"], ["web"], ["web"]]);
    },
  );
});
