import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parseDuration } from "../../../host/cluster/client/duration.ts";
import { findTarget } from "../../../host/cluster/client/kubeconfig.ts";
import { proxyFor } from "../../../host/net/proxy.ts";
import { folderWith } from "../../support/cli.ts";
import { kubeconfig } from "../../support/loopback.ts";
import { sealedEnv } from "../../support/sealed.ts";

const CLUSTER = { server: "https://api.test" };
const IN_POD = { KUBERNETES_SERVICE_HOST: "fd00::1", KUBERNETES_SERVICE_PORT: "443" };
const ACCOUNT = { "account/token": "t", "account/namespace": "own\n" };

function targetOf(files, env = {}) {
  const home = folderWith(files);
  return findTarget({ env: sealedEnv(home, env), accountFolder: join(home, "account") });
}

describe("finding the cluster", () => {
  it.each([
    ["no file", {}, /no cluster is configured in .*config; set KUBECONFIG/],
    ["an empty file", { config: "" }, /no cluster is configured/],
    ["an account outside a pod", ACCOUNT, /no cluster is configured/],
    ["no current context", { config: "contexts: [{name: a}]" }, /choose one with --context/],
    ["no server", { config: kubeconfig({}) }, /no server for the cluster "test"/],
    ["a missing user", { config: kubeconfig(CLUSTER, {}, { user: "gone" }) }, /no user "gone"/],
    ["a folder", { "config/x": "" }, /it is a folder/],
    ["a file of text", { config: "hunter2" }, /: a kubeconfig must be a map$/],
    ["a list", { config: "[hunter2]" }, /: a kubeconfig must be a map$/],
    [
      "a token that is a number",
      { config: kubeconfig(CLUSTER, { token: 1234 }) },
      /: users\[0\].user.token must be a string$/,
    ],
    ["a user that is a list", { config: kubeconfig(CLUSTER, ["hunter2"]) }, /: users\[0\].user must be a map$/],
    ["a null among the contexts", { config: "contexts: [null]" }, /choose one with --context/],
  ])("has no fallback for %s", async (_name, files, message) => {
    await expect(targetOf(files)).rejects.toThrow(message);
  });

  it("takes the context's namespace, or default", async () => {
    expect((await targetOf({ config: kubeconfig(CLUSTER, {}, { namespace: "shop" }) })).namespace).toBe("shop");
    expect((await targetOf({ config: kubeconfig(CLUSTER) })).namespace).toBe("default");
  });

  it("takes a pod's account if nothing else is configured", async () => {
    expect(await targetOf(ACCOUNT, IN_POD)).toEqual({
      namespace: "own",
      server: new URL("https://[fd00::1]"),
      cluster: { "certificate-authority": expect.stringMatching(/account.ca\.crt$/) },
      user: { tokenFile: expect.stringMatching(/account.token$/) },
    });
    expect((await targetOf({ ...ACCOUNT, config: kubeconfig(CLUSTER) }, IN_POD)).server.host).toBe("api.test");
    await expect(targetOf({ ...ACCOUNT, config: "current-context: gone" }, IN_POD)).rejects.toThrow(/no context/);
  });
});

it.each([
  ["api.corp.test", "corp.test", true],
  ["corp.test", "CORP.test", true],
  ["acorp.test", "corp.test", false],
  ["corp.test", ".corp.test", false],
  ["api.corp.test", "*.corp.test", true],
  ["api.corp.test", "corp.test:443", true],
  ["api.corp.test:6443", "corp.test:443", false],
  ["10.96.0.1", "10.96.0.0/12", true],
  ["10.112.0.1", "10.96.0.0/12", false],
  ["10.96.0.1", "10.96.0.0/99,,0.1", false],
  ["[fd00::1]", "fd00::/8", true],
  ["[fd00::1]:6443", "[fd00:0::1]:6443", true],
  ["[::1]", "", true],
  ["api.test", "a.test,*", true],
])("NO_PROXY: %s in %j is %s", (host, NO_PROXY, isExempt) => {
  const proxy = proxyFor(new URL(`https://${host}`), { env: { HTTPS_PROXY: "proxy.test", NO_PROXY } });
  expect(proxy?.href).toBe(isExempt ? undefined : "http://proxy.test/");
});

it("reads durations", () => {
  expect(["0", "90", "1.5s", "1m30s", "2h", "250ms"].map(parseDuration)).toEqual([0, 9e4, 1500, 9e4, 72e5, 250]);
  for (const text of ["", "s", "-1", "1m30", "5 m", "1d", "1e3"]) expect(parseDuration(text)).toBeUndefined();
});
