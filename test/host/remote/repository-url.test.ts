import { describe, expect, it } from "vitest";
import { mappingOf } from "../../../host/config/repositories.ts";
import { repositoryKey, withoutLogin } from "../../../host/util/repository-url.ts";

const SPELLINGS = {
  "github.com/acme/shop": `https://github.com/acme/shop http://github.com/acme/shop/ HTTPS://GitHub.com/Acme/Shop.GIT
    git@github.com:acme/shop.git github.com:acme/shop ssh://git@github.com/acme/shop.git/ ssh://git@github.com:22/acme/shop
    ssh://git@ssh.github.com:443/acme/shop git::https://github.com/acme/shop?ref=v1 git+ssh://git@github.com/acme/shop
    https://user:p@ss@github.com:443/acme/shop git://github.com/acme/shop github.com/acme/shop git@github.com:/acme/shop
    ssh://git@github.com:acme/shop https://www.github.com/acme/shop`,
  "github.com/42/shop": "git@github.com:42/shop https://github.com/42/shop",
  "dev.azure.com/acme/my shop/web": `https://acme@dev.azure.com/acme/My%20Shop/_git/web
    git@ssh.dev.azure.com:v3/acme/My%20Shop/web ssh://git@ssh.dev.azure.com/v3/acme/My%20Shop/web
    https://acme.visualstudio.com/DefaultCollection/My%20Shop/_git/web acme@vs-ssh.visualstudio.com:v3/acme/My%20Shop/web`,
  "dev.azure.com/acme/web/web": "https://dev.azure.com/acme/_git/web git@ssh.dev.azure.com:v3/acme/web/web",
  "git.example/ops/shop": "https://git.example/scm/OPS/shop.git ssh://git@git.example:7999/ops/shop.git",
  "git.example/scm/shop": "https://git.example/scm/shop.git git@git.example:scm/shop",
  "[::1]/shop": "ssh://git@[::1]:2222/shop git@[::1]:shop",
};

describe("the address of a repository", () => {
  it.each(Object.entries(SPELLINGS))("has the key %s in every spelling", (key, urls) => {
    for (const url of urls.split(/\s+/)) expect(repositoryKey(url), url).toBe(key);
  });

  it.each([
    ["https://token@git.example/a?key=secret", "https://git.example/a"],
    ["https://me:p@s/s#@git.example/a", "https://git.example/a"],
    ["ssh://git:secret@git.example/a", "ssh://git@git.example/a"],
    ["git@git.example:a/b", "git@git.example:a/b"],
    ["oci://registry.example/a@sha256:00", "oci://registry.example/a@sha256:00"],
  ])("%s is shown as %s", (url, shown) => expect(withoutLogin(url)).toBe(shown));
});

describe("the entry of repositories", () => {
  const repositories = new Map([
    ["oci://ghcr.io/org/helm/web", "/web"],
    ["oci://ghcr.io/org/helm/", "/helm"],
    ["oci://registry.example:5000", "/registry"],
    ["git@git.example:acme/shop", "/ssh"],
    ["https://git.example/acme/shop", "/https"],
  ]);

  it.each([
    ["oci", "oci://ghcr.io/org/helm/web", { target: "/web", rest: [] }],
    ["oci", "oci://ghcr.io/org/helm/Web-2", { target: "/helm", rest: ["Web-2"] }],
    ["oci", "oci://ghcr.io/org/helmet", undefined],
    ["oci", "oci://ghcr.io/org/helm/../etc", undefined],
    ["oci", "oci://ghcr.io/org/helm/%2e%2e%2fetc", undefined],
    ["oci", "oci://registry.example:5000/a/b", { target: "/registry", rest: ["a", "b"] }],
    ["oci", "oci://registry.example:5001/a/b", undefined],
    ["git", "ssh://git@git.example:2222/acme/shop.git", { target: "/ssh", rest: [] }],
    ["git", "https://git.example/acme/shop.git", { target: "/https", rest: [] }],
  ])("for the %s address %s", (type, url, mapping) => expect(mappingOf(repositories, url, type)).toEqual(mapping));
});
