import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { hostCallOverCheckouts } from "../../../host/runtime/checkouts.ts";
import { checkJson, folderWith, wardpack } from "../../support/cli.ts";

const SHOP = "git@git.example:acme/shop.git";

function answer(repository: string, path: string): string {
  const folder = folderWith({ "shop/deploy/web/app.yaml": "", "outside/web/app.yaml": "" });
  mkdirSync(join(folder, "shop/submodule"));
  symlinkSync("deploy", join(folder, "shop/inward"), "dir");
  symlinkSync("../outside", join(folder, "shop/outward"), "dir");
  const hostCall = hostCallOverCheckouts(new Map([[SHOP, join(folder, "shop")]]));
  try {
    return hostCall("checkouts", "has_folder", JSON.stringify({ repository, path }));
  } catch {
    return "unknown";
  }
}

describe("a checkout", () => {
  it.each([
    ["./deploy/web/", "true"],
    ["inward/web", "true"],
    ["deploy/Web", "false"],
    ["deploy/web/app.yaml", "false"],
    ["deploy/web/app.yaml/more", "false"],
    ["submodule/web", "unknown"],
    ["deploy/../../outside", "unknown"],
    ["/deploy", "unknown"],
    ["outward/web", "unknown"],
    ["outward/absent", "unknown"],
  ])("answers for the path %s: %s", (path, expected) => {
    expect(answer(SHOP, path)).toBe(expected);
  });

  it.each([
    ["ssh://git@git.example/acme/shop", "true"],
    [" GIT@git.example:Acme/shop ", "true"],
    ["https://git.example/acme/shop.git", "true"],
    ["https://git.example/acme/shop-2.git", "unknown"],
  ])("answers for the URL %s: %s", (url, expected) => {
    expect(answer(url, "deploy")).toBe(expected);
  });
});

describe("repositories in wardpack.yaml", () => {
  const application = JSON.stringify({
    apiVersion: "argoproj.io/v1alpha1",
    kind: "Application",
    spec: { sources: ["apps", "gone"].map((path) => ({ repoURL: SHOP, path })) },
  });
  const folderFor = (repositories: unknown) =>
    folderWith({ "wardpack.yaml": JSON.stringify({ repositories }), "apps/shop.yaml": application });

  it("has paths that start at the file", () => {
    const cwd = join(folderFor({ [SHOP]: "." }), "apps");
    const { findings } = checkJson(["--select", "argo-path-missing"], { cwd });
    expect(findings).toMatchObject([{ path: "/spec/sources/1/path" }]);
  });

  it.each([
    [[SHOP], "expected a map from URLs to folders or mirrors"],
    [{ [SHOP]: "absent" }, "is no folder"],
  ])("is refused: %j", (repositories, message) => {
    const outcome = wardpack(["check"], { cwd: folderFor(repositories) });
    expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});
