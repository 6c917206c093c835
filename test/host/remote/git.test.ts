import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { gitUrl } from "../../../host/remote/git/run.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";
import {
  basic,
  cutting,
  demanding,
  gitServer,
  offline,
  online,
  serve,
  stubEnv,
  useOwnHome,
  useProxyTo,
  writeAtHome,
} from "./servers.ts";

useOwnHome();
const at = (url, ref = {}) => ({ type: "git", url, ref });

describe("the address of a Git repository", () => {
  it.each([
    "file:///srv/shop",
    "/srv/shop",
    "../shop",
    "ext::true",
    "a.b::true",
    "git::ext::true",
    "--upload-pack=true",
    "ssh://-oProxyCommand=true/a",
    "-a@git.test:shop",
    "git@git.test:-shop",
    "git://git.test/shop",
    "C:/shop",
  ])("%s is refused", async (url) => {
    expect(() => gitUrl(url)).toThrow("only over");
    expect((await online(at(url))).cause).toBe("its source has an address that is never fetched");
  });

  it("needs Git", async () => {
    const { url } = await serve(() => {});
    stubEnv({ PATH: "" });
    expect((await online(at(`${url}/shop`))).cause).toBe("its source needs Git, which is not on PATH");
  });
});

describeUnless([missingPrograms("git")], "a Git server", () => {
  it("gives each kind of revision, and the cache gives them again", async () => {
    const server = await gitServer();
    const [first] = ["1.0.0", "1.1.0", "2.0.0"].map((version) => {
      const id = server.commit({ "deploy/a": version });
      server.git("tag", "-a", "-m", "release", `v${version}`);
      return id;
    });
    const middle = server.commit({ "deploy/a": "middle" });
    server.git("update-ref", "refs/pull/1/head", server.commit({ "deploy/a": "pull" }));
    server.git("branch", "side/a", middle);
    server.commit({ "deploy/a": "tip" });
    const cases = [
      [{}, "tip"],
      [{ branch: "side/a" }, "middle"],
      [{ branch: "trunk", tag: "v1.0.0" }, "1.0.0"],
      [{ semver: ">=1.0.0, <2", tag: "v1.0.0" }, "1.1.0"],
      [{ commit: first, branch: "trunk" }, "1.0.0"],
      [{ name: "refs/pull/1/head" }, "pull"],
      [{ name: "v2.0.0" }, "2.0.0"],
      [{ name: "side/a" }, "middle"],
      [{ name: "HEAD" }, "tip"],
      [{ name: "1.*" }, "1.1.0"],
      [{ name: middle.slice(0, 8) }, "middle"],
    ] as const;
    for (const [ref, text] of cases)
      expect((await online(at(server.shop, ref))).files, JSON.stringify(ref)).toEqual({ "deploy/a": text });
    for (const ref of [
      { branch: "v1.0.0" },
      { tag: "--all" },
      { semver: "3.x" },
      { commit: "1".repeat(40) },
      { commit: "--all" },
      { name: "abcdef01" },
    ])
      expect(await online(at(server.shop, ref)), JSON.stringify(ref)).toMatchObject({ isFault: true });

    server.commit({ "deploy/a": "newer" });
    server.seen.length = 0;
    for (const [ref, text] of cases) expect((await offline(at(server.shop, ref))).files).toEqual({ "deploy/a": text });
    for (const ref of [cases[2][0], cases[4][0], cases[6][0]]) await online(at(server.shop, ref));
    expect(server.seen).toEqual([]);
    expect((await online(at(server.shop))).files).toEqual({ "deploy/a": "newer" });
  });

  it("gives an older commit over the first protocol too", async () => {
    const server = await gitServer();
    const commit = server.commit({ a: "old" });
    server.commit({ a: "new" });
    server.intercept = ({ headers }) => void delete headers["git-protocol"];
    expect((await online(at(server.shop, { commit }))).files).toEqual({ a: "old" });
  });

  it("gives the bytes of regular files, and runs no hook, filter or submodule", async () => {
    const server = await gitServer();
    const marker = join(process.env.HOME, "ran");
    for (const hook of ["post-checkout", "post-index-change", "reference-transaction"])
      writeAtHome(`hooks/${hook}`, `#!/bin/sh\ntouch ${marker}`);
    writeAtHome(
      ".gitconfig",
      `[core]\nhooksPath=~/hooks\nautocrlf=true\n[filter "lfs"]\nsmudge=touch ${marker}\n[submodule]\nrecurse=true`,
    );
    symlinkSync(process.env.HOME, join(server.folder, "link"));
    const files = {
      ".gitattributes": "a filter=lfs ident eol=crlf export-ignore\n",
      a: "$Id$\n",
      ".gitmodules": `[submodule "part"]\npath=part\nurl=${server.url}/part`,
    };
    server.git("update-index", "--add", "--cacheinfo", `160000,${server.commit(files)},part`);
    server.git("commit", "-m", "part");
    const fetched = await online(at(server.shop));
    expect(fetched.files).toEqual(files);
    expect(readdirSync(fetched.path)).toHaveLength(3);
    expect([existsSync(marker), server.seen.some((url) => url.includes("part"))]).toEqual([false, false]);
  });

  it("gets the login that Git has for it, and no other", async () => {
    const [server, other] = [await gitServer(), await gitServer()];
    for (const each of [server, other]) {
      each.commit({ a: "" });
      each.intercept = demanding("me:secret");
    }
    stubEnv({ GIT_ASKPASS: writeAtHome("ask", "#!/bin/sh\necho secret") });
    writeAtHome(".git-credentials", `http://me:secret@${server.host}\n`);
    writeAtHome(".gitconfig", `[credential]\nhelper=store\n[http]\nextraHeader=Authorization: ${basic("me:secret")}`);
    expect((await online(at(server.shop))).files).toEqual({ a: "" });
    const omission = await online(at(`http://me:secret@${other.host}/shop.git`));
    expect(omission.cause).toBe("its source needs a login");
    expect(omission.detail).not.toContain("secret");
    expect(other.logins.filter(Boolean)).toEqual([]);
  });

  it("may redirect, and its header stays behind", async () => {
    const server = await gitServer();
    server.commit({ a: "" });
    const old = await serve(({ url }, response) =>
      response.writeHead(301, { location: server.url + url.replace("old", "shop.git") }).end(),
    );
    writeAtHome(".gitconfig", `[http "${old.url}/"]\nfollowRedirects=true\nextraHeader=Authorization: Bearer secret`);
    expect((await online(at(`${old.url}/old`))).files).toEqual({ a: "" });
    expect([old.logins[0], server.logins.filter(Boolean)]).toEqual(["Bearer secret", []]);
  });

  it("is reached through the proxy, and again after a cut", async () => {
    const server = await gitServer();
    const commit = server.commit({ a: "" });
    server.intercept = cutting(/git-upload-pack$/, 1);
    const seen = await useProxyTo(server.port);
    expect((await online(at("http://git.test/shop.git", { commit }))).files).toEqual({ a: "" });
    expect(seen.filter((url) => url.includes("info/refs"))).toHaveLength(2);
  });

  it("is reached by the user's SSH, which may neither ask nor forward the agent", async () => {
    const server = await gitServer();
    server.commit({ a: "" });
    const ssh = writeAtHome(
      "ssh",
      `#!/bin/sh\ncase "$*" in *BatchMode=yes*ForwardAgent=no*git@127.0.0.1*) exec git upload-pack ${server.folder};; esac`,
    );
    writeAtHome(".gitconfig", `[core]\nsshCommand=${ssh}`);
    for (const url of ["git@127.0.0.1:shop.git", "ssh://git@127.0.0.1/shop"])
      expect((await online(at(url))).files).toEqual({ a: "" });
  });

  it("is not swapped for a folder by insteadOf, and leaves a hook's repository alone", async () => {
    const server = await gitServer();
    server.commit({ a: "" });
    stubEnv({ GIT_DIR: join(process.env.HOME, "hook"), GIT_INDEX_FILE: join(process.env.HOME, "hook") });
    writeAtHome(".gitconfig", `[url "${server.folder}"]\ninsteadOf=${server.url}/local`);
    expect((await online(at(`${server.url}/local`))).detail).toContain("not allowed");
    expect((await online(at(server.shop))).files).toEqual({ a: "" });
    expect(existsSync(process.env.GIT_DIR)).toBe(false);
  });
});
