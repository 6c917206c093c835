/** `push` and `--crd URL` through proxies on loopback. Only the proxies know the hosts that end in .test. */
import { execFile, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { beforeEach, expect, it } from "vitest";
import { sendOnce } from "../../../host/net/client.ts";
import { COMMAND, folderWith } from "../../support/cli.ts";
import { listen, tunnel } from "../../support/loopback.ts";
import { missingPrograms } from "../../support/programs.ts";
import { LOOPBACK } from "../../support/servers.ts";
import { describeUnless } from "../../support/skip.ts";
import { crdOf, resourceOf, SIZED } from "../check/crd/fixtures.ts";
import { accepting, mockServer } from "../deploy/registry/mock-registry.ts";
import { base64, push } from "../deploy/registry/pushing.ts";

const PROXY_LOGIN = `Basic ${base64("me:p@ss")}`;
const CLEARED = { NO_PROXY: "", no_proxy: "", http_proxy: "", https_proxy: "" };
const portOf = ({ url }) => Number(new URL(url).port);

/** Whatever host it is asked for, it leads to `port` on loopback. */
async function proxyTo(port, password = "p%40ss") {
  const seen: string[] = [];
  const proxy = createServer((request, response) => {
    const { "proxy-authorization": login, ...headers } = request.headers;
    if (login !== PROXY_LOGIN) return response.writeHead(407).end();
    seen.push(`${request.method} ${request.url}`);
    const { pathname, search } = new URL(request.url);
    const options = { host: LOOPBACK, port, method: request.method, path: pathname + search, headers };
    request.pipe(forward(options, (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers))));
  }).on("connect", (request, socket) => {
    if (request.headers["proxy-authorization"] !== PROXY_LOGIN) return socket.end("HTTP/1.1 407 No\r\n\r\n");
    seen.push(`CONNECT ${request.url}`);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    tunnel(socket, port);
  });
  const url = `http://me:${password}@${LOOPBACK}:${await listen(proxy)}`;
  return { seen, env: { ...CLEARED, HTTP_PROXY: url, HTTPS_PROXY: url } };
}

function check(url, env) {
  const options = { cwd: folderWith({ "widget.yaml": resourceOf({ siez: 1 }) }), env: { ...process.env, ...env } };
  const args = [COMMAND, "check", "--format", "json", "--select", "schema-violation", "--crd", url];
  return new Promise((resolve) => execFile(process.execPath, args, options, (_error, out) => resolve(JSON.parse(out))));
}

const FOUND = { findings: [{ path: "/spec/siez" }], errors: [] };

it("has plain HTTP forwarded, and keeps credentials from the host that a redirect names", async () => {
  const logins: unknown[] = [];
  const server = createServer(({ url, headers }, response) => {
    logins.push([headers.host, headers.authorization]);
    if (url === "/moved") response.writeHead(302, { location: "http://mirror.test/crd" }).end();
    else response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(crdOf(SIZED)));
  });
  const { seen, env } = await proxyTo(await listen(server));
  expect(await check("http://ann:secret@crds.test/moved", env)).toMatchObject(FOUND);
  expect(seen).toEqual(["GET http://crds.test/moved", "GET http://mirror.test/crd"]);
  expect(logins).toEqual([
    ["crds.test", `Basic ${base64("ann:secret")}`],
    ["mirror.test", undefined],
  ]);
});

it("pushes to loopback without the proxy", async () => {
  const registry = await mockServer(accepting);
  const { seen, env } = await proxyTo(portOf(registry));
  expect((await push([`${registry.host}/pack`, "kuberay"], env)).status).toBe(0);
  expect(seen).toEqual([]);
});

it("names a proxy that refuses or is malformed, without its password", async () => {
  const { env } = await proxyTo(1, "hunter2");
  const refused = await push(["registry.test/pack", "kuberay"], env);
  expect(refused.stderr).toMatch(/registry.test through the proxy 127.0.0.1:\d+: the proxy answered HTTP 407/);
  const report = await check("https://crds.test/crd", env);
  expect(report.errors[0].message).toMatch(/the proxy answered HTTP 407 \(through the proxy 127.0.0.1:\d+\)$/);
  const malformed = await push(["registry.test/pack", "kuberay"], { ...env, HTTPS_PROXY: "ftp://me:hunter2@a.test" });
  expect(malformed).toMatchObject({ status: 2, stderr: expect.stringContaining("HTTPS_PROXY is not a URL") });
  expect(JSON.stringify([refused, report, malformed])).not.toContain("hunter2");
});

it("gives up on a proxy that never answers", async () => {
  const port = await listen(createServer().on("connect", () => {}));
  const env = { ...CLEARED, HTTPS_PROXY: `${LOOPBACK}:${port}` };
  const { stderr } = await push(["registry.test/pack", "kuberay", "--timeout=0.3"], env);
  expect(stderr).toContain(`through the proxy ${LOOPBACK}:${port} did not answer in 0.3 seconds`);
});

it("limits a reply after it is decompressed, and not by the length that HEAD announces", async () => {
  const server = createServer(({ method }, response) => {
    if (method === "HEAD") response.writeHead(200, { "content-length": 1e9, "content-encoding": "gzip" }).end();
    else response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(2000)));
  });
  const [url, limits] = [new URL(`http://${LOOPBACK}:${await listen(server)}`), { bytes: 1000, timeoutMs: 30_000 }];
  await expect(sendOnce({ method: "GET", url }, limits)).rejects.toMatchObject({ reason: "too-large" });
  expect(await sendOnce({ method: "HEAD", url }, limits)).toMatchObject({ status: 200 });
});

it("gives up at once on a proxy that hangs up", async () => {
  let count = 0;
  const port = await listen(createServer().on("connect", (_request, socket) => socket.end(() => count++)));
  const { stderr } = await push(["registry.test/pack", "kuberay"], { ...CLEARED, HTTPS_PROXY: `${LOOPBACK}:${port}` });
  expect([stderr, count]).toEqual([expect.stringContaining("the connection was cut"), 1]);
});

it("names a proxy that refuses to forward plain HTTP", async () => {
  const report = await check("http://crds.test/crd", (await proxyTo(1, "hunter2")).env);
  expect(report.errors[0].message).toMatch(/the proxy answered HTTP 407/);
});

it.each([
  ["ftp://crds.test/?token=hunter2", "it gave no usable address for a redirect"],
  ["http://[/?token=hunter2", "it gave no usable address for a redirect"],
  ["/again?token=hunter2", "it redirects more than 2 times"],
])("does not quote a redirect to %s", async (location, message) => {
  const server = createServer((_request, response) => response.writeHead(302, { location }).end());
  const url = new URL(`http://${LOOPBACK}:${await listen(server)}`);
  const error = await sendOnce({ method: "GET", url }, { bytes: 1000, timeoutMs: 30_000, redirects: 2 }).catch(
    (e) => e,
  );
  expect([error.message, error.detail]).toEqual([message, undefined]);
});

it("sends no user and password that a redirect names", async () => {
  const logins: unknown[] = [];
  const other = createServer(({ headers }, response) => response.end(String(logins.push(headers.authorization))));
  const location = `http://ann:secret@${LOOPBACK}:${await listen(other)}`;
  const server = createServer((_request, response) => response.writeHead(302, { location }).end());
  const url = new URL(`http://${LOOPBACK}:${await listen(server)}`);
  await sendOnce({ method: "GET", url }, { bytes: 1000, timeoutMs: 30_000, redirects: 1 });
  expect(logins).toEqual([undefined]);
});

describeUnless([missingPrograms("openssl")], "a tunnel", () => {
  let tls: { key: Buffer; cert: Buffer };
  let trust: object;
  beforeEach(() => {
    const cwd = folderWith({});
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=mock";
    spawnSync("openssl", [...request.split(" "), "-addext", "subjectAltName=DNS:secure.test"], { cwd });
    tls = { key: readFileSync(join(cwd, "key")), cert: readFileSync(join(cwd, "cert")) };
    trust = { NODE_EXTRA_CA_CERTS: join(cwd, "cert") };
  });

  it("carries a push, and the certificate must be the registry's", async () => {
    const registry = await mockServer(accepting, tls);
    const { seen, env } = await proxyTo(portOf(registry));
    expect((await push(["other.test/pack", "kuberay"], { ...env, ...trust })).stderr).toContain("is not trusted");
    expect(registry.requests).toEqual([]);
    expect((await push(["secure.test/pack", "kuberay"], { ...env, ...trust })).status).toBe(0);
    expect(new Set(seen)).toEqual(new Set(["CONNECT other.test:443", "CONNECT secure.test:443"]));
  });

  it("carries a CRD, but no redirect to plain HTTP is followed", async () => {
    const server = createTlsServer(tls, ({ url }, response) =>
      url === "/crd" ? response.end(crdOf(SIZED)) : response.writeHead(302, { location: "http://secure.test/" }).end(),
    );
    const { seen, env } = await proxyTo(await listen(server));
    expect(await check("https://secure.test/crd", { ...env, ...trust })).toMatchObject(FOUND);
    const { errors } = await check("https://secure.test/moved", { ...env, ...trust });
    expect(errors[0].message).toContain("it redirects from https:// to http://");
    expect(seen).toEqual(["CONNECT secure.test:443", "CONNECT secure.test:443"]);
  });
});
