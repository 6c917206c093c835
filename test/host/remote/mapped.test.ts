import { realpathSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderWith } from "../../support/cli.ts";
import { archiveOf, chart, chartArchive, chartYaml, offline, useOwnHome } from "./servers.ts";

useOwnHome();
const HELM = "oci://registry.test/org/helm";
const WEB = chartYaml("web", "1.0.0");

describe("a chart in a mapped folder", () => {
  it.each([
    ["the chart itself", { "Chart.yaml": `\ufeff${WEB}` }],
    ["a folder of its name", { "web/Chart.yaml": WEB, "db/Chart.yaml": chartYaml("db", "2.0.0") }],
    ["one under charts", { "charts/web/Chart.yaml": WEB, "Chart.yaml": chartYaml("umbrella", "2.0.0") }],
    ["an archive", { "web-1.0.0.tgz": chartArchive("web", "1.0.0"), "web-ui-2.0.0.tgz": "" }],
    [
      "an index",
      {
        "index.yaml": "entries:\n  web:\n  - version: 1.0.0\n    urls: [all/a.tgz]",
        "all/a.tgz": chartArchive("web", "1.0.0"),
      },
    ],
  ])("may be %s, whatever version is asked for", async (_, files) => {
    const repositories = { [HELM]: folderWith(files) };
    for (const address of [chart(HELM, "web", "9.9.9"), { type: "oci", url: `${HELM}/web`, ref: { tag: "9.9.9" } }])
      expect((await offline(address, repositories)).version).toBe("1.0.0");
  });

  it("is chosen by its version where there are several", async () => {
    const folder = folderWith(
      Object.fromEntries(["1.0.0", "1.1.0", "2.0.0"].map((it) => [`web-${it}.tgz`, chartArchive("web", it)])),
    );
    expect((await offline(chart(HELM, "web", "^1"), { [HELM]: folder })).version).toBe("1.1.0");
    expect((await offline(chart(HELM, "web", "3"), { [HELM]: folder })).detail).toContain(
      "only the versions 1.0.0, 1.1.0, 2.0.0",
    );
    expect((await offline(chart(HELM, "web", "3"), { [`${HELM}/web`]: join(folder, "web-1.0.0.tgz") })).version).toBe(
      "1.0.0",
    );
  });

  it("is not another chart, unless the entry is for it alone", async () => {
    const folder = folderWith({ "Chart.yaml": WEB });
    const omission = await offline(chart(HELM, "db"), { [HELM]: folder });
    expect([omission.detail, omission.isFault]).toEqual([
      expect.stringContaining("holds no chart named db"),
      undefined,
    ]);
    expect(await offline(chart(HELM, "db"), { [`${HELM}/db`]: folder })).toMatchObject({
      path: realpathSync(folder),
      isMapped: true,
    });
    expect((await offline(chart(HELM, "db"), { [HELM]: join(folder, "absent") })).detail).toContain(
      "absent does not exist",
    );
  });
});

describe("a mapped source", () => {
  it("is the folder, or the one of its name within it, or the archive", async () => {
    const folder = folderWith({ "Shop/a": "shop", "all.tgz": archiveOf({ a: "all" }) });
    const repositories = {
      "https://git.test/acme": folder,
      "oci://registry.test/shop": join(folder, "Shop"),
      "oci://registry.test/all": join(folder, "all.tgz"),
    };
    const fetch = (type, url) => offline({ type, url, ref: {} }, repositories);
    expect((await fetch("git", "git@git.test:acme/Shop.git")).files).toEqual({ a: "shop" });
    expect((await fetch("oci", "oci://registry.test/shop")).files).toEqual({ a: "shop" });
    expect((await fetch("oci", "oci://registry.test/all")).files).toEqual({ a: "all" });
    expect((await fetch("git", "https://git.test/acme/blog")).detail).toContain("blog is no folder");
    expect((await fetch("file", "https://git.test/acme/Shop/a")).text).toBe("shop");
    expect((await fetch("file", "https://git.test/acme/Shop/releases/a.yaml")).cause).toContain("not in the cache");
  });
});
