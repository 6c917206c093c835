/** Servers of charts and sources on loopback, and the means to fetch from them with settings of the test's own. */
import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { Header } from "tar";
import { afterEach, beforeEach, vi } from "vitest";
import { stringify } from "yaml";
import { Fetcher } from "../../../host/remote/fetcher.ts";
import { folderWith } from "../../support/cli.ts";
import { listen, tunnel } from "../../support/loopback.ts";
import { LOOPBACK } from "../../support/servers.ts";

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
export const basic = (login) => `Basic ${Buffer.from(login).toString("base64")}`;

/** Each test gets an empty home, with an empty cache in it. */
export function useOwnHome() {
  beforeEach(() => {
    const home = folderWith({});
    for (const name of Object.keys(process.env))
      if (/^(HELM_|DOCKER_|XDG_|GIT_)|_proxy$/i.test(name)) vi.stubEnv(name, undefined);
    const own = { HOME: home, XDG_CONFIG_HOME: join(home, ".config"), WARDPACK_CACHE: join(home, "cache") };
    stubEnv({ ...own, GIT_CONFIG_NOSYSTEM: "1" });
  });
  afterEach(() => vi.unstubAllEnvs());
}

export function stubEnv(variables: Record<string, string>) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
}

export function writeAtHome(path, contents) {
  const file = join(process.env.HOME, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof contents === "string" ? contents : JSON.stringify(contents), { mode: 0o755 });
  return file;
}

/** Gives the `fetch` of one run. It answers with the files of the tree, or with the omission. */
export function run({ allowsRemote = true, repositories = {}, progress = undefined } = {}) {
  const fetcher = new Fetcher({ allowsRemote, progress });
  return async (address) => {
    const fetched = await fetcher.fetch(address, { repositories: new Map(Object.entries(repositories)) });
    if ("omission" in fetched) return fetched.omission;
    if (statSync(fetched.path).isFile()) return { ...fetched, text: readFileSync(fetched.path, "utf8") };
    const entries = readdirSync(fetched.path, { recursive: true, withFileTypes: true });
    const paths = entries.filter((entry) => !entry.isDirectory()).map((entry) => join(entry.parentPath, entry.name));
    const files = Object.fromEntries(
      paths.map((path) => [path.slice(fetched.path.length + 1), readFileSync(path, "utf8")]),
    );
    return { ...fetched, files, version: /^version: (.*)/m.exec(files["Chart.yaml"])?.[1] };
  };
}

export const online = (address, repositories = {}) => run({ repositories })(address);
export const offline = (address, repositories = {}) => run({ allowsRemote: false, repositories })(address);
export const chart = (url, name, version = "") => ({ type: "chart", url, name, version });

/** An entry is a file's text, or the fields of its header. */
export function archiveOf(entries: Record<string, string | object>) {
  const blocks = Object.entries(entries).flatMap(([path, entry]) => {
    const body = Buffer.from(typeof entry === "string" ? entry : "");
    const header = new Header({
      path,
      type: "File",
      mode: 0o644,
      size: body.length,
      ...(typeof entry === "object" && entry),
    });
    header.encode();
    return [header.block, body, Buffer.alloc(-body.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

export const chartYaml = (name, version) => `apiVersion: v2\nname: ${name}\nversion: ${version}\n`;
export const chartArchive = (name, version, more = {}) =>
  archiveOf({ [`${name}/Chart.yaml`]: chartYaml(name, version), ...more });

/** `intercept` sees each request first, and returns true if it has answered. */
export async function serve(answer, tls?) {
  const server = {
    url: "",
    host: "",
    port: 0,
    seen: [],
    logins: [],
    intercept: (_request, _response): unknown => false,
  };
  const handle = async (request, response) => {
    server.seen.push(request.url);
    server.logins.push(request.headers.authorization);
    if (!(await server.intercept(request, response))) answer(request, response);
  };
  server.port = await listen(tls ? createTlsServer(tls, handle) : createServer(handle));
  server.host = `${LOOPBACK}:${server.port}`;
  server.url = `${tls ? "https" : "http"}://${server.host}`;
  return server;
}

export const demanding = (login) => (request, response) =>
  request.headers.authorization !== basic(login) &&
  response.writeHead(401, { "www-authenticate": 'Basic realm="test"' }).end();

/** Cuts the connection in the middle of the reply, for the first `times` requests that match. */
export const cutting = (pattern: RegExp, times: number) => (request, response) => {
  if (!pattern.test(request.url) || times-- <= 0) return false;
  response.writeHead(200, { "content-length": 999, "content-type": "application/x-git-upload-pack-result" });
  response.write("00", () => response.destroy());
  return true;
};

export async function fileServer(files: Record<string, string | Buffer>, tls?) {
  const answer = ({ url }, response) => {
    const body = files[url.replace(/\?.*/, "")];
    response.writeHead(body === undefined ? 404 : 200).end(body);
  };
  return Object.assign(await serve(answer, tls), { files });
}

export async function helmRepository(charts: Record<string, string[]>, tls?) {
  const server = await fileServer({}, tls);
  const entries = {};
  const publish = (name, version, fields = {}, archive = chartArchive(name, version)) => {
    server.files[`/charts/${name}-${version}.tgz`] = archive;
    entries[name] = [
      ...(entries[name] ?? []),
      { name, version, urls: [`${name}-${version}.tgz`], digest: sha256(archive), ...fields },
    ];
    server.files["/charts/index.yaml"] = stringify({ apiVersion: "v1", entries }, { indentSeq: false });
  };
  for (const [name, versions] of Object.entries(charts)) for (const version of versions) publish(name, version);
  return Object.assign(server, { publish, charts: `${server.url}/charts` });
}

/** Passes requests on to a port on loopback, as a server in front of it would. */
export const passingTo = (port) => (request, response) => {
  const { pathname, search } = new URL(request.url, "http://any");
  const options = { host: LOOPBACK, port, method: request.method, path: pathname + search, headers: request.headers };
  request.pipe(
    forward(options, (reply) => pipeline(reply, response.writeHead(reply.statusCode, reply.headers), () => {})).on(
      "error",
      () => response.destroy(),
    ),
  );
};

/** Whatever host it is asked for, it leads to `port` on loopback. The environment names it. */
export async function useProxyTo(port) {
  const seen = [];
  const proxy = createServer((request, response) => {
    seen.push(request.url);
    passingTo(port)(request, response);
  }).on("connect", (request, socket) => {
    seen.push(request.url);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    tunnel(socket, port);
  });
  const url = `http://${LOOPBACK}:${await listen(proxy)}`;
  stubEnv({ http_proxy: url, https_proxy: url });
  return seen;
}

/** Serves the repository /shop.git with git http-backend. */
export async function gitServer() {
  const root = folderWith({});
  const folder = join(root, "shop.git");
  mkdirSync(folder);
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@b.example", ...args], {
      cwd: folder,
      env,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  git("init", "-b", "trunk");
  const commit = (files: Record<string, string>) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    git("add", "--ignore-removal", ".");
    git("commit", "-m", "change");
    return git("rev-parse", "HEAD");
  };
  const server = await serve(async (request, response) => {
    const [PATH_INFO, QUERY_STRING] = request.url.split("?");
    const {
      "content-type": CONTENT_TYPE,
      "git-protocol": GIT_PROTOCOL,
      "content-encoding": HTTP_CONTENT_ENCODING,
    } = request.headers;
    const cgi = {
      PATH_INFO,
      QUERY_STRING,
      CONTENT_TYPE,
      GIT_PROTOCOL,
      HTTP_CONTENT_ENCODING,
      REQUEST_METHOD: request.method,
    };
    const backend = spawn("git", ["http-backend"], {
      env: { ...env, ...cgi, GIT_PROJECT_ROOT: root, GIT_HTTP_EXPORT_ALL: "1" },
      stdio: ["pipe", "pipe", "ignore"],
    });
    request.pipe(backend.stdin.on("error", () => {}));
    const output = await buffer(backend.stdout);
    const end = output.indexOf("\r\n\r\n");
    const headers = Object.fromEntries(
      output
        .toString("utf8", 0, end)
        .split("\r\n")
        .map((line) => line.split(": ")),
    );
    response.writeHead(Number.parseInt(headers.Status ?? "200", 10), headers).end(output.subarray(end + 4));
  });
  return Object.assign(server, { git, commit, folder, shop: `${server.url}/shop.git` });
}

/** Gives a key and a certificate that is its own authority. */
export function certificate() {
  const cwd = folderWith({});
  const names = `subjectAltName=IP:${LOOPBACK},DNS:charts.test`;
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext ${names} -keyout key -out cert`;
  execFileSync("openssl", request.split(" "), { cwd, stdio: "pipe" });
  const [keyFile, certFile] = [join(cwd, "key"), join(cwd, "cert")];
  return { key: readFileSync(keyFile), cert: readFileSync(certFile), keyFile, certFile };
}
