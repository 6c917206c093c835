/** What a server sees of us, for each way to write a kubeconfig. kubectl is held to the same table. */
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { createServer } from "node:https";
import { createServer as createTcpServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { connect } from "../../../host/cluster/client/client.ts";
import { ClusterError } from "../../../host/cluster/client/failure.ts";
import { folderWith } from "../../support/cli.ts";
import { kubeconfig, listen, tunnel } from "../../support/loopback.ts";
import { missingPrograms } from "../../support/programs.ts";
import { runProgram, sealedEnv } from "../../support/sealed.ts";
import { LOOPBACK } from "../../support/servers.ts";
import { describeUnless } from "../../support/skip.ts";

const SECRET = "hunter2";
const EXEC_V1 = "client.authentication.k8s.io/v1";
const pem = {};

const base64 = (text) => Buffer.from(text).toString("base64");
const jwt = (exp) =>
  ["{}", JSON.stringify({ exp }), SECRET].map((part) => Buffer.from(part).toString("base64url")).join(".");
const FRESH_JWT = jwt(4e9);
const credential = (status, apiVersion = EXEC_V1) => JSON.stringify({ kind: "ExecCredential", apiVersion, status });
const exec = (fields = {}) => ({
  exec: { apiVersion: EXEC_V1, command: "./plugin", interactiveMode: "Never", ...fields },
});
const plugin = (script) => ({ plugin: `#!/bin/sh\n${script}\n` });
const printing = (text) => plugin(`cat <<'END'\n${text}\nEND`);

function makeCertificates(cwd) {
  for (const [name, issuer] of [["root"], ["other"], ["middle", "root"], ["server", "middle"], ["client", "root"]]) {
    const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key -out ${name}.crt -subj /CN=${name}`;
    const signer = issuer ? ` -CA ${issuer}.crt -CAkey ${issuer}.key` : "";
    const names = ` -addext subjectAltName=IP:${LOOPBACK},IP:0.0.0.0,IP:::1,DNS:api.test`;
    execFileSync("openssl", (request + signer + names).split(" "), { cwd, stdio: "ignore" });
    for (const file of [`${name}.crt`, `${name}.key`]) pem[file] = readFileSync(join(cwd, file), "utf8");
  }
}

/** A server with and without TLS, and two proxies that lead to it, all noting what they see in `seen`. */
async function startServers(seen) {
  const answer = (request, response) => {
    const headers = Object.entries(request.headersDistinct).filter(([name]) =>
      /^(authorization|impersonate)/.test(name),
    );
    Object.assign(seen, Object.fromEntries(headers.map(([name, values]) => [name, values.join("|")])));
    const path = request.url.split("?")[0];
    if (path !== "/version") seen.path = path;
    if (request.socket.servername) seen.servername = request.socket.servername;
    if (request.socket.authorized) seen.certificate = request.socket.getPeerCertificate().subject.CN;
    if (request.headers["accept-encoding"] !== "gzip") seen.uncompressed = true;
    if (seen.isRevoked) response.statusCode = 401;
    response.setHeader("content-type", "application/json");
    response.end('{"major": "1", "minor": "34+", "gitVersion": "v1.34.0"}');
  };
  const tls = { key: pem["server.key"], cert: pem["server.crt"] + pem["middle.crt"], ca: pem["root.crt"] };
  const port = await listen(createServer({ ...tls, requestCert: true, rejectUnauthorized: false }, answer));
  const proxy = createHttpServer().on("connect", (request, socket) => {
    const login = request.headers["proxy-authorization"];
    if (login && login !== `Basic ${base64("me:p@ss")}`) return socket.end("HTTP/1.1 407 No\r\n\r\n");
    seen.proxy = [request.url.replace(/:\d+$/, ""), login && "login"].filter(Boolean).join(" ");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    tunnel(socket, port);
  });
  const socks = createTcpServer((socket) =>
    socket.once("data", () => {
      socket.write(Buffer.from([5, 0]));
      socket.once("data", (request) => {
        seen.proxy = `socks ${request[3] === 3 ? request.subarray(5, -2) : request.subarray(4, 8).join(".")}`;
        socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
        tunnel(socket, port);
      });
    }),
  );
  const cluster = { server: `https://${LOOPBACK}:${port}`, "certificate-authority-data": base64(pem["root.crt"]) };
  return {
    port,
    cluster,
    plain: `${LOOPBACK}:${await listen(createHttpServer(answer))}`,
    proxy: `${LOOPBACK}:${await listen(proxy)}`,
    socks: `${LOOPBACK}:${await listen(socks)}`,
    // Go sends nothing for a loopback address through the environment's proxy. This one still leads to our own server.
    notLoopback: { server: `https://0.0.0.0:${port}` },
    config: (token) => kubeconfig(cluster, { token }),
  };
}

const BEARER = { authorization: "Bearer t" };
const NO_DATA = { "certificate-authority-data": undefined };

/** Name, the setup, and what the servers see or our error. `cluster` and `user` change a kubeconfig that works. */
const CASES = [
  ["a token", () => ({}), BEARER],
  [
    "~/.kube/config",
    (s) => ({ files: { ".kube/config": s.config("home") }, env: { KUBECONFIG: "" } }),
    { authorization: "Bearer home" },
  ],
  ["--kubeconfig over KUBECONFIG", (s) => ({ files: { b: s.config("b") }, flag: "b" }), { authorization: "Bearer b" }],
  ["a missing --kubeconfig", () => ({ flag: "none" }), /none: no such kubeconfig/],
  ["the first file wins", (s) => ({ files: { b: s.config("b") }, list: ["config", "b"] }), BEARER],
  [
    "missing and empty files are passed over",
    () => ({ files: { empty: "", note: "# x\n" }, list: ["none", "", "empty", "note", "config"] }),
    BEARER,
  ],
  [
    "the first current-context wins",
    (s) => ({
      files: {
        a: "current-context: b\ncontexts: [{name: b, context: {cluster: test, user: b}}]",
        b: "users: [{name: b, user: {token: b}}]",
        c: s.config("c"),
      },
      list: ["b", "a", "c"],
    }),
    { authorization: "Bearer b" },
  ],
  [
    "entries are not merged field by field",
    (s) => ({ files: { b: kubeconfig(s.cluster, { as: "b" }) }, list: ["config", "b"] }),
    BEARER,
  ],
  [
    "--context",
    () => ({
      files: { b: "contexts: [{name: b, context: {cluster: test, user: b}}]\nusers: [{name: b, user: {token: b}}]" },
      list: ["config", "b"],
      context: "b",
    }),
    { authorization: "Bearer b" },
  ],
  ["an unknown context", () => ({ context: "tset" }), /no context "tset"; did you mean "test"/],
  [
    "nulls, as kubectl writes them",
    () => ({
      files: { b: "clusters: null\nusers:\n- name: x\n  user: {exec: {args: null, env: null}}" },
      list: ["b", "config"],
    }),
    BEARER,
  ],
  [
    "only the first document",
    () => ({
      files: { b: "\ufeff# é\r\n---\r\nusers: [{name: test, user: {token: b}}]\r\n---\r\nusers: []\r\n" },
      list: ["b", "config"],
    }),
    { authorization: "Bearer b" },
  ],
  [
    "a name twice in a file",
    () => ({ files: { b: "users: [{name: a}, {name: a}]" }, list: ["config", "b"] }),
    /two users are named "a"/,
  ],
  [
    "broken YAML",
    () => ({ files: { b: `users:\n- user: {token: "${SECRET}\n  x: [` }, list: ["config", "b"] }),
    /b:\d+:\d+: this kubeconfig is not valid YAML/,
  ],
  ["a field of the wrong type", () => ({ user: { token: [SECRET] } }), /users\[0\].user.token must be a string/],
  ["a manifest for a kubeconfig", () => ({ files: { b: "apiVersion: v1\nkind: Pod" }, flag: "b" }), /no kubeconfig/],
  [
    "paths from each file's own folder",
    (s) => ({
      files: {
        "a/config": kubeconfig({ server: s.cluster.server, "certificate-authority": "ca" }),
        "a/ca": pem["root.crt"],
        "b/config": "users: [{name: test, user: {client-certificate: crt, client-key: ../key, tokenFile: token}}]",
        "b/crt": pem["client.crt"],
        "b/token": "t\n",
        key: pem["client.key"],
      },
      list: ["b/config", "a/config"],
    }),
    { ...BEARER, certificate: "client" },
  ],
  ["tokenFile over token", () => ({ user: { token: "old", tokenFile: "token" }, files: { token: "t\n" } }), BEARER],
  ["token, where tokenFile is missing", () => ({ user: { token: "t", tokenFile: "none" } }), BEARER],
  [
    "a missing tokenFile",
    () => ({ user: { tokenFile: "none" } }),
    /cannot read .*none, which the kubeconfig names: no such file/,
  ],
  [
    "a token with a line break",
    () => ({ user: { token: `${SECRET}\nx` } }),
    /a character that the Authorization header cannot hold/,
  ],
  [
    "a password",
    () => ({ user: { username: "me", password: "pä:ss" } }),
    { authorization: `Basic ${base64("me:pä:ss")}` },
  ],
  [
    "a token and a password",
    () => ({ user: { token: SECRET, username: "me", password: SECRET } }),
    /both a token and a password/,
  ],
  [
    "a password in the URL",
    (s) => ({ cluster: { server: `https://me:p%40%C3%A4@${LOOPBACK}:${s.port}` } }),
    { authorization: `Basic ${base64("me:p@ä")}` },
  ],
  [
    "a client certificate",
    () => ({
      user: { "client-certificate-data": base64(pem["client.crt"]), "client-key-data": base64(pem["client.key"]) },
    }),
    { certificate: "client" },
  ],
  [
    "the wrong key",
    () => ({
      user: { "client-certificate-data": base64(pem["client.crt"]), "client-key-data": base64(pem["other.key"]) },
    }),
    /not a matching pair/,
  ],
  ["no key", () => ({ user: { "client-certificate-data": base64(pem["client.crt"]) } }), /without its key/],
  [
    "another authority",
    () => ({ cluster: { "certificate-authority-data": base64(pem["other.crt"]) } }),
    /is not trusted/,
  ],
  ["no authority", () => ({ cluster: NO_DATA }), /is not trusted/],
  [
    "an intermediate authority",
    () => ({ cluster: { "certificate-authority-data": base64(pem["middle.crt"]) } }),
    BEARER,
  ],
  [
    "an authority that is no PEM",
    () => ({ cluster: { "certificate-authority-data": base64(SECRET) } }),
    /not a certificate in PEM/,
  ],
  ["insecure-skip-tls-verify", () => ({ cluster: { ...NO_DATA, "insecure-skip-tls-verify": true } }), BEARER],
  ["the same with an authority", () => ({ cluster: { "insecure-skip-tls-verify": true } }), /keep one/],
  ["tls-server-name", () => ({ cluster: { "tls-server-name": "api.test" } }), { ...BEARER, servername: "api.test" }],
  ["a wrong tls-server-name", () => ({ cluster: { "tls-server-name": "other.test" } }), /is not trusted/],
  ["a wrong address as tls-server-name", () => ({ cluster: { "tls-server-name": "127.0.0.2" } }), /is not trusted/],
  [
    "a path prefix",
    (s) => ({ cluster: { server: `${s.cluster.server}/k8s/c-1/` } }),
    { ...BEARER, path: "/k8s/c-1/version" },
  ],
  ["no credentials without TLS", (s) => ({ cluster: { server: `http://${s.plain}` } }), {}],
  ["a server without a scheme", (s) => ({ cluster: { server: s.plain } }), {}],
  ["a server that is no URL", () => ({ cluster: { server: `https://me:${SECRET}@[` } }), /is not a URL/],
  ["disable-compression", () => ({ cluster: { "disable-compression": true } }), { ...BEARER, uncompressed: true }],
  [
    "impersonation",
    () => ({
      user: {
        token: "t",
        as: "zoë",
        "as-uid": "7",
        "as-groups": ["a", "b"],
        "as-user-extra": { "acme.io/scope": ["x", "y"] },
      },
    }),
    {
      ...BEARER,
      "impersonate-user": Buffer.from("zoë").toString("latin1"),
      "impersonate-uid": "7",
      "impersonate-group": "a|b",
      "impersonate-extra-acme.io%2fscope": "x|y",
    },
  ],
  ["groups without a user", () => ({ user: { token: "t", "as-groups": ["a"] } }), /set "as" too/],
  [
    "proxy-url, whatever NO_PROXY says",
    (s) => ({ cluster: { "proxy-url": `http://me:p%40ss@${s.proxy}` }, env: { NO_PROXY: "*" } }),
    { ...BEARER, proxy: `${LOOPBACK} login` },
  ],
  [
    "an IPv6 address through a proxy",
    (s) => ({ cluster: { server: `https://[::1]:${s.port}`, "proxy-url": `http://${s.proxy}` } }),
    { ...BEARER, proxy: "[::1]" },
  ],
  [
    "a proxy that refuses",
    (s) => ({ cluster: { "proxy-url": `http://me:${SECRET}@${s.proxy}` } }),
    /through the proxy .*: the proxy answered HTTP 407/,
  ],
  [
    "a SOCKS proxy looks up the name",
    (s) => ({
      cluster: {
        server: `https://localhost:${s.port}`,
        "tls-server-name": "api.test",
        "proxy-url": `socks5://${s.socks}`,
      },
    }),
    { ...BEARER, servername: "api.test", proxy: "socks localhost" },
  ],
  [
    "SOCKS to an address",
    (s) => ({ cluster: { "proxy-url": `socks5://${s.socks}` } }),
    { ...BEARER, proxy: `socks ${LOOPBACK}` },
  ],
  [
    "HTTPS_PROXY without a scheme, over https_proxy",
    (s) => ({ cluster: s.notLoopback, env: { HTTPS_PROXY: s.proxy, https_proxy: `socks5://${s.socks}` } }),
    { ...BEARER, proxy: "0.0.0.0" },
  ],
  ["no proxy for loopback", (s) => ({ env: { HTTPS_PROXY: s.proxy } }), BEARER],
  [
    "neither ALL_PROXY nor HTTP_PROXY",
    (s) => ({ cluster: s.notLoopback, env: { ALL_PROXY: s.proxy, HTTP_PROXY: s.proxy } }),
    BEARER,
  ],
  [
    "a range in NO_PROXY",
    (s) => ({ cluster: s.notLoopback, env: { HTTPS_PROXY: s.proxy, no_proxy: "a.test, 0.0.0.0/8" } }),
    BEARER,
  ],
  [
    "another port in NO_PROXY",
    (s) => ({ cluster: s.notLoopback, env: { HTTPS_PROXY: s.proxy, NO_PROXY: "0.0.0.0:1" } }),
    { ...BEARER, proxy: "0.0.0.0" },
  ],
  [
    "an OIDC id-token",
    () => ({
      user: {
        "auth-provider": { name: "oidc", config: { "id-token": FRESH_JWT, "client-id": "c", "idp-issuer-url": "i" } },
      },
    }),
    { authorization: `Bearer ${FRESH_JWT}` },
  ],
  [
    "an expired one",
    () => ({
      user: {
        "auth-provider": { name: "oidc", config: { "id-token": jwt(1), "client-id": "c", "idp-issuer-url": "i" } },
      },
    }),
    /has expired; any kubectl command renews it/,
  ],
  ["a removed auth-provider", () => ({ user: { "auth-provider": { name: "gcp" } } }), /use its exec plugin/],
  [
    "a plugin's arguments and environment",
    () => ({
      user: exec({ args: ["a b"], env: [{ name: "X", value: "x" }] }),
      env: { Y: "y" },
      files: plugin(`printf '${credential({ token: "%s" })}' "$1$X$Y"`),
    }),
    { authorization: "Bearer a bxy" },
  ],
  [
    "a plugin's certificate",
    () => ({
      user: exec(),
      files: printing(credential({ clientCertificateData: pem["client.crt"], clientKeyData: pem["client.key"] })),
    }),
    { certificate: "client" },
  ],
  ["a token over a plugin", () => ({ user: { token: "t", ...exec() }, files: plugin("exit 1") }), BEARER],
  [
    "a plugin that reads its input",
    () => ({
      user: exec({ apiVersion: `${EXEC_V1}beta1`, interactiveMode: undefined }),
      files: plugin(`read answer; echo '${credential({ token: "t" }, `${EXEC_V1}beta1`)}'`),
    }),
    BEARER,
  ],
  [
    "a plugin that has to prompt",
    () => ({ user: exec({ interactiveMode: "Always" }), files: printing(credential({ token: "t" })) }),
    /standard input is no terminal/,
  ],
  [
    "a plugin without interactiveMode",
    () => ({ user: exec({ interactiveMode: undefined }), files: printing(credential({ token: "t" })) }),
    /needs an interactiveMode/,
  ],
  ["a plugin that fails", () => ({ user: exec(), files: plugin(`echo ${SECRET}; exit 7`) }), /failed with status 7/],
  [
    "a plugin that prints no JSON",
    () => ({ user: exec(), files: printing(`{${SECRET}`) }),
    /did not print an ExecCredential/,
  ],
  [
    "a plugin's wrong version",
    () => ({ user: exec(), files: printing(credential({ token: SECRET }, `${EXEC_V1}beta1`)) }),
    /did not answer in/,
  ],
  ["a plugin that gives nothing", () => ({ user: exec(), files: printing(credential({})) }), /neither a token nor/],
  [
    "a missing plugin",
    () => ({ user: exec({ command: "no-such-plugin", installHint: "Get it\nthere" }) }),
    /is not installed. Get it there/,
  ],
];

async function prepare(setup) {
  const seen = {};
  const servers = await startServers(seen);
  const { cluster, user = { token: "t" }, files, env, list = ["config"], flag, context } = setup(servers);
  const home = folderWith({ config: kubeconfig({ ...servers.cluster, ...cluster }, user), ...files });
  if (existsSync(join(home, "plugin"))) chmodSync(join(home, "plugin"), 0o755);
  const KUBECONFIG = list.map((file) => file && join(home, file)).join(":");
  // The last stands in for kubectl's localhost:8080.
  const sealed = sealedEnv(home, { KUBECONFIG, ...env, KUBERNETES_MASTER: `http://${servers.plain}/fallback` });
  return { seen, home, options: { env: sealed, kubeconfig: flag && join(home, flag), context } };
}

async function ours(options) {
  const client = await connect(options);
  return client.version().finally(() => client.close());
}

function kubectl({ env, kubeconfig: file, context }) {
  const flags = [file && `--kubeconfig=${file}`, context && `--context=${context}`].filter(Boolean);
  return runProgram("kubectl", ["version", ...flags], env);
}

describeUnless([missingPrograms("openssl", "sh")], "kubectl's conventions", () => {
  const folder = mkdtempSync(join(tmpdir(), "wardpack-"));
  beforeAll(() => makeCertificates(folder));
  afterAll(() => rmSync(folder, { recursive: true }));

  it.each(CASES)("%s", async (_name, setup, expected) => {
    const { seen, options } = await prepare(setup);
    const result = await ours(options).catch((error) => error);
    if (expected instanceof RegExp) {
      expect(result).toBeInstanceOf(ClusterError);
      expect(result.message).toMatch(expected);
      expect(result.message).not.toContain(SECRET);
    } else {
      expect(result).toEqual({ major: 1, minor: 34, gitVersion: "v1.34.0" });
      expect(seen).toEqual(expected);
    }
  });

  const counting = (status) => () => ({
    user: exec(),
    files: plugin(`echo >> "$HOME/runs"; echo '${credential(status)}'`),
  });

  it.each([
    ["does not expire", { token: "t" }],
    ["expires later", { token: "t", expirationTimestamp: "2999-01-01T00:00:00Z" }],
    ["seems to have expired already", { token: "t", expirationTimestamp: "2001-01-01T00:00:00Z" }],
  ])("runs a plugin once if its token %s", async (_name, status) => {
    const { home, options } = await prepare(counting(status));
    const client = await connect(options);
    await Promise.all(Array.from({ length: 20 }, () => client.version()));
    client.close();
    expect(readFileSync(join(home, "runs"), "utf8")).toBe("\n");
  });

  it("runs a plugin again, once, when its token has expired", async () => {
    const { home, options } = await prepare(counting({ token: "t", expirationTimestamp: "2999-01-01T00:00:00Z" }));
    const client = await connect(options);
    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.parse("3000-01-01"));
    await Promise.all(Array.from({ length: 20 }, () => client.version())).finally(() => clock.mockRestore());
    client.close();
    expect(readFileSync(join(home, "runs"), "utf8")).toBe("\n\n");
  });

  it("runs a plugin again when its token is revoked, but not for each refusal", async () => {
    const { seen, home, options } = await prepare(counting({ token: "t" }));
    const client = await connect(options);
    await client.version();
    seen.isRevoked = true;
    for (let count = 0; count < 4; count++)
      await expect(client.version()).rejects.toMatchObject({ reason: "unauthorized" });
    client.close();
    expect(readFileSync(join(home, "runs"), "utf8")).toBe("\n\n");
  });

  it("stops a plugin that hangs", async () => {
    const { options } = await prepare(() => ({ user: exec(), files: plugin("exec sleep 600") }));
    await expect(ours({ ...options, timeoutMs: 200 })).rejects.toThrow(/did not finish in 0.2s/);
  });

  it("waits on a terminal for a plugin that never prompts, as for a login in a browser", async () => {
    const files = plugin(`sleep 0.2; echo '${credential({ token: "t" })}'`);
    const { options } = await prepare(() => ({ user: exec({ interactiveMode: "Never" }), files }));
    const { isTTY } = process.stdin;
    onTestFinished(() => void Object.assign(process.stdin, { isTTY }));
    process.stdin.isTTY = true;
    const connecting = connect({ ...options, timeoutMs: 1 }).then((client) => client.close());
    await expect(connecting).resolves.toBeUndefined();
  });

  describeUnless([missingPrograms("kubectl")], "kubectl itself", () => {
    it.each(CASES)("%s", async (_name, setup, expected) => {
      const { seen, options } = await prepare(setup);
      const { status, stderr } = await kubectl(options);
      expect(status, stderr).toBe(expected instanceof RegExp ? 1 : 0);
      if (status === 0) expect(seen).toEqual(expected);
    });

    it("tells a plugin what we tell it", async () => {
      const { home, options } = await prepare(() => ({
        cluster: {
          ...NO_DATA,
          "certificate-authority": "ca",
          "tls-server-name": "api.test",
          extensions: [{ name: "client.authentication.k8s.io/exec", extension: { audience: "a" } }],
        },
        user: exec({ provideClusterInfo: true }),
        files: {
          ca: pem["root.crt"],
          ...plugin(`echo "$KUBERNETES_EXEC_INFO" > "$HOME/info"; echo '${credential({ token: "t" })}'`),
        },
      }));
      const info = () => JSON.parse(readFileSync(join(home, "info"), "utf8"));
      await kubectl(options);
      const theirs = info();
      rmSync(join(home, "info"));
      await ours(options);
      expect(info()).toEqual(theirs);
    });
  });
});
