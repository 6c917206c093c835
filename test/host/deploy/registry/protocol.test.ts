import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { integrityOf } from "../../../../host/pack/compiler/integrity.ts";
import { parseAddress } from "../../../../host/pack/registry-address.ts";
import { parseChallenges } from "../../../../host/remote/registry/challenge.ts";
import { mayContact } from "../../../../host/remote/registry/transport.ts";
import { folderWith } from "../../../support/cli.ts";
import { foreignPolicy, replying } from "../../../support/foreign-policy.ts";
import { moduleFile } from "../../../support/kubewarden.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { freePorts, LOOPBACK } from "../../../support/servers.ts";
import { describeUnless } from "../../../support/skip.ts";
import { type Answer, accepting, demanding, mockServer, type Seen } from "./mock-registry.ts";
import { base64, dockerConfig, fileWith, loggedIn, push } from "./pushing.ts";

const PASSWORD = "p4ss word";
const BASIC = `Basic ${base64(`ann:${PASSWORD}`)}`;

const pushAsAnn = (host: string, flags: string[] = []) =>
  push([`${host}/pack`, "kuberay", ...flags], loggedIn(host, "ann", PASSWORD));
const failure = (text: string) => ({ status: 2, stdout: "", stderr: expect.stringContaining(text) });
const granting = (): Answer => ({ status: 200, body: { token: "granted" } });
const bearerRegistry = (realm: string) =>
  mockServer(demanding("Bearer granted", `Bearer realm="${realm}/token",service="mock",scope="repository:a:pull"`));
const behindPassword = (then: (seen: Seen) => Answer) => mockServer(demanding(BASIC, 'Basic realm="mock"', then));

describe("uploads", () => {
  it("skips the blobs that exist", async () => {
    const { host, requests } = await mockServer((seen) => (seen.method === "HEAD" ? { status: 200 } : accepting(seen)));
    expect((await pushAsAnn(host)).status).toBe(0);
    expect(requests.map(({ method }) => method)).toEqual(["HEAD", "HEAD", "PUT"]);
  });

  it("keeps the upload's query as it was, and offers no credentials unasked", async () => {
    const { host, requests } = await mockServer(accepting);
    expect((await pushAsAnn(host)).status).toBe(0);
    expect(requests[2]).toMatchObject({ url: expect.stringContaining("?state=a%2Bb~&digest=sha256"), body: "{}" });
    expect(requests.filter((seen) => seen.authorization)).toEqual([]);
  });
});

describe("tokens", () => {
  it("trades the password for one that may push", async () => {
    const service = await mockServer(granting);
    expect((await pushAsAnn((await bearerRegistry(service.url)).host)).status).toBe(0);
    const url = `/token?${new URLSearchParams({ service: "mock", scope: "repository:pack/kuberay:pull,push" })}`;
    expect(service.requests).toEqual([{ method: "GET", url, authorization: BASIC, body: "" }]);
  });

  it("trades an identity token by POST", async () => {
    const service = await mockServer(() => ({ status: 200, body: { access_token: "granted" } }));
    const { host } = await bearerRegistry(service.url);
    const env = dockerConfig({ auths: { [host]: { auth: base64("ann:"), identitytoken: "re+fresh" } } });
    expect((await push([`${host}/pack`, "kuberay"], env)).status).toBe(0);
    const form = Object.fromEntries(new URLSearchParams(service.requests[0].body));
    expect(form).toMatchObject({ grant_type: "refresh_token", refresh_token: "re+fresh", service: "mock" });
  });

  it("renews one that expires during the push", async () => {
    let current = "first";
    const service = await mockServer(() => ({ status: 200, body: { token: current } }));
    const { host } = await mockServer((seen) => {
      if (seen.url.includes("/manifests/")) current = "second";
      return demanding(`Bearer ${current}`, `Bearer realm="${service.url}"`)(seen);
    });
    expect((await pushAsAnn(host)).status).toBe(0);
    expect(service.requests).toHaveLength(2);
  });

  it("reads several challenges from one header", () => {
    expect(parseChallenges('Basic realm="a, \\"b\\"", BEARER Realm = "c",scope=d')).toEqual([
      { scheme: "basic", parameters: new Map([["realm", 'a, "b"']]) },
      { scheme: "bearer", parameters: new Map(Object.entries({ realm: "c", scope: "d" })) },
    ]);
  });
});

describe("credentials", () => {
  it.each([
    ["an upload location", 202, "POST"],
    ["a redirect", 307, "PUT"],
  ])("do not follow %s to another host", async (_name, status, method) => {
    const other = await mockServer(accepting);
    const { host } = await behindPassword((seen) =>
      seen.method === method ? { status, headers: { location: `${other.url}/store` } } : accepting(seen),
    );
    expect((await pushAsAnn(host)).status).toBe(0);
    expect(other.requests[0].body).toBe("{}");
    expect(other.requests.filter((seen) => seen.authorization)).toEqual([]);
  });

  it("do not answer the other host's own challenge", async () => {
    const service = await mockServer(granting);
    const other = await bearerRegistry(service.url);
    const { host } = await behindPassword(() => ({ status: 307, headers: { location: `${other.url}/?signed=1` } }));
    const outcome = await pushAsAnn(host);
    expect(outcome).toEqual(failure("wants credentials and gets none"));
    expect(outcome.stderr).not.toContain("signed");
    expect(service.requests).toEqual([]);
  });

  it("do not follow the token service's redirect", async () => {
    const other = await mockServer(granting);
    const service = await mockServer(() => ({ status: 307, headers: { location: other.url } }));
    const { host } = await bearerRegistry(service.url);
    const env = dockerConfig({ auths: { [host]: { identitytoken: "refresh" } } });
    expect(await push([`${host}/pack`, "kuberay"], env)).toEqual(failure("credentials do not follow a redirect"));
    await pushAsAnn(host);
    expect(other.requests).toEqual([{ method: "GET", url: "/", authorization: undefined, body: "" }]);
  });

  it("are masked where a server echoes them", async () => {
    const { host } = await behindPassword((seen) => ({
      status: 403,
      body: { errors: [{ code: "DENIED", message: `no ${seen.authorization} or ${PASSWORD}` }] },
    }));
    expect(await pushAsAnn(host)).toEqual(failure("403 Forbidden: no Basic ******** or ********\n"));
  });

  it.each([
    ["http://127.0.0.1:2", "http://localhost:1", false, true],
    ["http://[::1]:2", "https://127.0.0.1:1", false, true],
    ["https://auth.example.com", "https://example.com", false, true],
    ["http://example.com", "https://example.com", false, false],
    ["http://example.com", "http://127.0.0.1:1", false, false],
    ["http://127.0.0.1:2", "https://example.com", false, false],
    ["http://127.0.0.1.example.com", "http://localhost:1", false, false],
    ["http://example.com", "http://example.com", true, true],
  ])("may go to %s for %s with --plain-http %s: %s", (url, registry, plainHttp, verdict) => {
    expect(mayContact(new URL(url), new URL(registry), plainHttp)).toBe(verdict);
  });
});

describe("failures", () => {
  it.each<[string, (seen: Seen) => Answer | "silence"]>([
    ["would not start an upload to pack/kuberay: 404 Not Found", () => ({ status: 404, body: "<html>" })],
    ["redirects more than 5 times", () => ({ status: 307, headers: { location: "/again" } })],
    ["gave no usable address for the upload", () => ({ status: 202 })],
    ["offers neither Basic nor Bearer", () => ({ status: 401, headers: { "www-authenticate": "Negotiate" } })],
    ["sent a reply of over 1 MiB", () => ({ status: 404, body: "a".repeat(2 ** 21) })],
    [
      "reports a digest other than",
      (seen) => (seen.method === "PUT" ? { status: 201, headers: { "docker-content-digest": "a" } } : accepting(seen)),
    ],
  ])("says: %s", async (message, answer) => {
    expect(await pushAsAnn((await mockServer(answer)).host)).toEqual(failure(message));
  });

  it("gives up on a silent registry", async () => {
    const { host } = await mockServer(() => "silence");
    expect(await pushAsAnn(host, ["--timeout=1"])).toEqual(failure(`${host} did not answer in 1 second;`));
  });

  it("names a host that does not listen", async () => {
    const host = `${LOOPBACK}:${(await freePorts(1))[0]}`;
    expect(await pushAsAnn(host)).toEqual(failure(`cannot reach ${host}: the connection was refused`));
  });
});

describeUnless([missingPrograms("openssl")], "TLS", () => {
  it("refuses an unknown authority without falling back to HTTP, and takes NODE_EXTRA_CA_CERTS", async () => {
    const cwd = folderWith({});
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=mock";
    spawnSync("openssl", [...request.split(" "), "-addext", `subjectAltName=IP:${LOOPBACK}`], { cwd });
    const [key, cert] = ["key", "cert"].map((file) => readFileSync(join(cwd, file)));
    const { host, requests } = await mockServer(accepting, { key, cert });
    expect(await pushAsAnn(host)).toEqual(failure("is not trusted"));
    expect(requests).toEqual([]);
    expect((await push([`${host}/pack`, "kuberay"], { NODE_EXTRA_CA_CERTS: join(cwd, "cert") })).status).toBe(0);
  });
});

describe("before anything is sent", () => {
  const foreign = (metadata?: object) =>
    fileWith("theirs.wasm", foreignPolicy({ validate: (text) => replying(text, { accepted: true }), metadata }));
  const damagedPack = () => {
    const record = JSON.stringify(integrityOf(new Map([["kuberay.wasm", "other bytes"]])));
    const files = { "kuberay.wasm": readFileSync(moduleFile("kuberay")), "integrity.json": record };
    return join(folderWith(files), "kuberay.wasm");
  };

  it.each<[string, () => string[]]>([
    ["nothing was pushed\n  changed: kuberay.wasm", () => [damagedPack()]],
    ['did you mean "kuberay"', () => ["kuberai"]],
    ["is not a WASM module", () => [fileWith("text.wasm", "text")]],
    ["has no Kubewarden metadata", () => [foreign()]],
    ["give --tag", () => [foreign({})]],
    ['both would be pushed as "theirs"', () => [foreign({}), foreign({ rules: [] }), "--tag=1"]],
    ['"a/b" cannot be a tag', () => ["--tag=a/b"]],
    ["--timeout takes a number", () => ["--timeout=soon"]],
  ])("says: %s", async (message, args) => {
    const { host, requests } = await mockServer(accepting);
    expect(await push([`${host}/pack`, "kuberay", ...args()])).toEqual(failure(message));
    expect(requests).toEqual([]);
  });

  it.each([
    ["acme/policies", "must start with a registry's host"],
    ["example.com:99999/a", "must start with a registry's host"],
    ["https://example.com/a", "write the address as HOST/PATH"],
    ["example.com/a:v1", "takes no tag"],
    ["example.com/Acme", '"Acme" cannot name a repository'],
    ["example.com/a/../b", '".." cannot name a repository'],
    ["ann:secret@example.com/a", /^(?!.*secret).*neither credentials/],
  ])("refuses the address %s", (typed, message) => {
    expect(() => parseAddress(typed)).toThrow(message);
  });
});
