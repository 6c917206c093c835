import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createTcpServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { connect } from "../../../host/cluster/client/client.ts";
import { selectorFault } from "../../../host/cluster/client/selector.ts";
import { folderWith } from "../../support/cli.ts";
import { type Cluster, missingCluster, startCluster } from "../../support/cluster.ts";
import { startFaultProxy } from "../../support/fault-proxy.ts";
import { defineKind, send } from "../../support/live-objects.ts";
import { kubeconfig, listen } from "../../support/loopback.ts";
import { missingPrograms } from "../../support/programs.ts";
import { runProgram, sealedEnv } from "../../support/sealed.ts";
import { freePorts, LOOPBACK } from "../../support/servers.ts";
import { describeUnless } from "../../support/skip.ts";

const ACCOUNTS = { apiVersion: "v1", kind: "ServiceAccount", plural: "serviceaccounts", namespaced: true };
const CONFIG_MAPS = { apiVersion: "v1", kind: "ConfigMap", plural: "configmaps", namespaced: true };
const NAMES = ["a", "b", "c", "d", "e"];
const PAGED = { namespace: "default", selector: "paged", pageSize: 2 };

const namesOf = (objects) => objects.map(({ metadata }) => metadata.name);
const isLaterPage = ({ url }) => url.searchParams.has("continue");

async function clientFor(env, options = {}) {
  const client = await connect({ env, firstBackoffMs: 1, ...options });
  onTestFinished(() => client.close());
  return client;
}

function clientAt(server, options = {}) {
  return clientFor(sealedEnv(folderWith({ config: kubeconfig({ server }) })), options);
}

describe("a server that is no API server", () => {
  const serving = async (answer, options = {}) =>
    clientAt(`http://${LOOPBACK}:${await listen(createServer(answer))}`, options);

  it("is not waited for if nothing listens", async () => {
    const client = await clientAt(`https://me:hunter2@${LOOPBACK}:${await freePorts(1)}`, { firstBackoffMs: 6e4 });
    await expect(client.discover()).rejects.toThrow(/^cannot reach 127.0.0.1:\d+: the connection was refused$/);
    expect(client.server).not.toContain("hunter2");
  });

  it("is given up if the handshake never ends", async () => {
    const client = await clientAt(`https://${LOOPBACK}:${await listen(createTcpServer())}`, { timeoutMs: 0 });
    await expect(client.discover()).rejects.toThrow(/no connection in 5s/);
  });

  it("is not asked for every kind once it has fallen silent", async () => {
    let count = 0;
    const client = await serving(() => count++, { timeoutMs: 200 });
    const errors = await Promise.all(Array.from({ length: 100 }, () => client.list(ACCOUNTS).catch((error) => error)));
    expect(new Set(errors.map(({ reason }) => reason))).toEqual(new Set(["timeout"]));
    expect(count).toBeLessThan(25);
  });

  it("is asked for other kinds while the requests that it turned away pause", async () => {
    const client = await serving(
      ({ url }, response) => response.writeHead(url.includes("configmaps") ? 503 : 200).end('{"items": []}'),
      { firstBackoffMs: 40_000 },
    );
    const pausing = Array.from({ length: 20 }, () => client.list(CONFIG_MAPS).catch(({ reason }) => reason));
    expect(await client.list(ACCOUNTS)).toEqual([]);
    client.close();
    expect(await pausing[0]).toBe("unavailable");
  });

  it.each([
    "<html>",
    "{}",
    "[]",
    '{"items": 3}',
    '{"items": [3]}',
    '{"items": [{}]}',
    '{"items": [], "metadata": {"continue": "x"}}',
  ])("never passes for empty by answering %s", async (body) => {
    const client = await serving((_request, response) => response.end(body));
    for (const read of [() => client.list(ACCOUNTS), () => client.discover(), () => client.version()])
      await expect(read()).rejects.toMatchObject({ reason: "bad-reply" });
  });

  it("is neither quoted nor followed elsewhere", async () => {
    const client = await serving((_request, response) => response.writeHead(302, { location: "/x" }).end("hunter2"));
    await expect(client.version()).rejects.toThrow(/^the server answered HTTP 302$/);
  });
});

describeUnless([missingCluster], "a real API server", () => {
  let cluster: Cluster;
  const direct = () => sealedEnv(folderWith({ config: readFileSync(cluster.kubeconfig) }));
  const through = async (fault) => {
    const { env, passages } = await startFaultProxy(cluster, fault);
    return { client: await clientFor(env), passages };
  };

  beforeAll(async () => {
    cluster = await startCluster();
    await defineKind(cluster, "acme.test", "Widget", { versions: ["v1beta1", "v1"] });
    await defineKind(cluster, "acme.test", "Relic", { versions: ["v1alpha1"] });
    for (const name of NAMES)
      await send(cluster, "POST", "/api/v1/namespaces/default/serviceaccounts", {
        metadata: { name, labels: { paged: "" } },
        secrets: [{ name }],
      });
    await send(cluster, "POST", "/api/v1/namespaces/default/configmaps", {
      metadata: { name: "big" },
      data: { a: "é".repeat(2e5) },
    });
  });
  afterAll(() => cluster?.stop());

  it("gives its version, and one object or none", async () => {
    const client = await clientFor(direct());
    const { gitVersion, major, minor } = await client.version();
    expect(gitVersion).toContain(`v${major}.${minor}.`);
    expect(await client.get(ACCOUNTS, "a")).toMatchObject({ kind: "ServiceAccount", secrets: [{ name: "a" }] });
    for (const name of ["z", "", "..", "a/token", "a?x"]) expect(await client.get(ACCOUNTS, name)).toBeUndefined();
  });

  it("gives the same kinds through both forms of discovery, each at its best version", async () => {
    const aggregated = await through();
    const legacy = await through(({ request }) => delete request.headers.accept);
    const sorted = async ({ client }) =>
      (await client.discover()).resources.map((r) => JSON.stringify({ ...r, verbs: r.verbs.toSorted() })).sort();
    const resources = await sorted(aggregated);
    expect(await sorted(legacy)).toEqual(resources);
    expect(aggregated.passages).toHaveLength(2);
    expect(legacy.passages.length).toBeGreaterThan(20);
    const custom = resources.map((text) => JSON.parse(text)).filter(({ group }) => group === "acme.test");
    expect(custom.map(({ apiVersion, kind }) => `${apiVersion} ${kind}`)).toEqual([
      "acme.test/v1 Widget",
      "acme.test/v1alpha1 Relic",
    ]);
  });

  describeUnless([missingPrograms("kubectl")], "kubectl", () => {
    it("finds the same kinds", async () => {
      const { stdout } = await runProgram("kubectl", ["api-resources", "-o", "name"], direct());
      const { resources } = await (await clientFor(direct())).discover();
      const names = resources.map(({ plural, group }) => (group ? `${plural}.${group}` : plural));
      expect(names.sort()).toEqual(stdout.trim().split("\n").sort());
    });
  });

  it("lists in pages over one connection, and keeps their bytes", async () => {
    const { client, passages } = await through();
    const pages = await client.pages(ACCOUNTS, PAGED, (page) => page);
    expect(pages.map(({ items }) => namesOf(items).join(""))).toEqual(["ab", "cd", "e"]);
    expect(pages.flatMap(({ bytes }) => namesOf(JSON.parse(bytes.toString()).items))).toEqual(NAMES);
    expect(new Set(passages.map(({ request }) => request.socket)).size).toBe(1);
  });

  it("unpacks a compressed reply", async () => {
    const objects = await (await clientFor(direct())).list(CONFIG_MAPS, { namespace: "default" });
    expect(objects[0].data.a).toBe("é".repeat(2e5));
  });

  it("goes on after an empty page", async () => {
    const { client } = await through((passage) => {
      if (!isLaterPage(passage)) passage.answer(200, { items: null, metadata: { continue: "first" } });
      passage.request.url = passage.request.url.replace("&continue=first", "");
    });
    expect(namesOf(await client.list(ACCOUNTS, PAGED))).toEqual(NAMES);
  });

  it("gives metadata alone, or on 406 whole objects, but never whole ConfigMaps", async () => {
    const query = { ...PAGED, metadataOnly: true };
    const [bare] = await (await clientFor(direct())).list(ACCOUNTS, query);
    expect(bare).toEqual({ apiVersion: "v1", kind: "ServiceAccount", metadata: expect.anything() });
    const { client } = await through((passage) => passage.isMetadataOnly && passage.refuse(406));
    expect(namesOf(await client.list(ACCOUNTS, query))).toEqual(NAMES);
    await expect(client.list(CONFIG_MAPS, query)).rejects.toMatchObject({ reason: "not-acceptable" });
  });

  it("starts again after 410, once, without duplicates", async () => {
    let left = 1;
    const { client } = await through((passage) => isLaterPage(passage) && left-- > 0 && passage.refuse(410));
    expect(namesOf(await client.list(ACCOUNTS, PAGED))).toEqual(NAMES);
    left = 2;
    await expect(client.list(ACCOUNTS, PAGED)).rejects.toMatchObject({ reason: "expired" });
  });

  it("waits as long as Retry-After says", async () => {
    const { client, passages } = await through(
      (passage) => passages.length === 1 && passage.refuse(429, { "retry-after": "1" }),
    );
    expect(namesOf(await client.list(ACCOUNTS, PAGED))).toEqual(NAMES);
    expect(passages[1].time - passages[0].time).toBeGreaterThanOrEqual(990);
  });

  it.each([
    [429, {}, 5, "throttled"],
    [429, { "retry-after": "3600" }, 1, "throttled"],
    [503, {}, 5, "unavailable"],
    [401, {}, 1, "unauthorized"],
    [403, { "retry-after": "0" }, 1, "forbidden"],
    [500, {}, 1, "bad-reply"],
    [504, { "retry-after": "0" }, 5, "bad-reply"],
    [504, { "retry-after": "soon" }, 1, "bad-reply"],
  ])("tries %i with %j %i times", async (status, headers, tries, reason) => {
    const { client, passages } = await through((passage) => passage.refuse(status, headers));
    await expect(client.list(ACCOUNTS)).rejects.toMatchObject({ reason });
    expect(passages).toHaveLength(tries);
  });

  it("asks again for a page that was cut, and never gives half a list", async () => {
    let left = 2;
    const { client } = await through((passage) => passage.forward({ cut: isLaterPage(passage) && left-- > 0 }));
    expect(namesOf(await client.list(ACCOUNTS, PAGED))).toEqual(NAMES);
    left = 5;
    await expect(client.list(ACCOUNTS, PAGED)).rejects.toMatchObject({ reason: "cut" });
  });

  it("takes 404 for empty only if the kind is gone", async () => {
    const { client } = await through((passage) => passage.isFor("serviceaccounts") && passage.refuse(404));
    expect(await client.list({ ...ACCOUNTS, apiVersion: "acme.test/v1", plural: "gones" })).toEqual([]);
    await expect(client.list(ACCOUNTS)).rejects.toMatchObject({ reason: "not-found" });
  });

  it("is sent eight requests at once, and only GETs", async () => {
    let [open, most] = [0, 0];
    const { client, passages } = await through(async () => {
      most = Math.max(most, ++open);
      await sleep(200);
      open--;
    });
    await Promise.all(Array.from({ length: 30 }, () => client.list(ACCOUNTS)));
    expect(most).toBe(8);
    expect(new Set(passages.map(({ request }) => request.method))).toEqual(new Set(["GET"]));
  });

  it("refuses the selectors that we refuse", async () => {
    const words = [
      "a",
      "a",
      "b.c/D",
      "B/c",
      "-a",
      "1",
      "é",
      "in",
      "notin",
      " in (",
      "=",
      "==",
      "!=",
      "!",
      "(",
      ")",
      ",",
      ",",
      " ",
      ">",
      "/",
    ];
    const selectors = fc.sample(fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 6, size: "max" }), {
      seed: 1,
      numRuns: 1500,
    });
    const written = [
      "a in (b,c),d notin (e),!f,g,h=,i>1",
      "a in ()",
      "a in (,b,)",
      "a in (b c)",
      `a=${"b".repeat(64)}`,
    ];
    for (const selector of [...written, ...selectors.map((parts) => parts.join(""))].filter((text) => text.trim())) {
      const { status } = await cluster.request("GET", `/api/v1/nodes?labelSelector=${encodeURIComponent(selector)}`);
      expect.soft(selectorFault(selector) === undefined, selector).toBe(status === 200);
    }
  });
});
