import { expect, it, onTestFinished, vi } from "vitest";
import { resourceOf } from "../check/crd/fixtures.ts";
import { useOwnHome } from "../remote/servers.ts";
import { CATALOGUE, check, closed, converted, repositoryWith, SIZED, serve, WIDGET_FILE } from "./support.ts";

useOwnHome();

const INDEX =
  "example.com:\n  - filename: example.com/widget_v1.json\n  - filename: example.com/widget_v7alpha9.json\n";
const GADGET_FILE = "example.com/gadget_v1.json";
const APP = { "app/widget.yaml": resourceOf({ siez: 1 }), "app/gadget.yaml": resourceOf({}, "Gadget") };

async function mirrored(served, files = APP) {
  const { url, requests } = await serve({ "index.yaml": INDEX, [WIDGET_FILE]: SIZED, ...served });
  return { requests, folder: repositoryWith({ ...files, "wardpack.yaml": { repositories: { [CATALOGUE]: url } } }) };
}

const TEXT = { type: "string" };
const FIELDS = {
  interval: TEXT,
  values: {},
  ipv4: TEXT,
  minReplicas: {},
  secretStoreRef: {},
  size: { type: "integer", maximum: 3 },
};
const KNOWN = converted(
  closed({
    ...FIELDS,
    type: { ...TEXT, enum: ["Exact", "PathPrefix"] },
    inner: closed({ a: {} }, { required: ["a"] }),
  }),
);

it.each([
  ...["intervall", "valeus", "Interval", "secretStorRf"].map((key) => [{ [key]: "x" }, "error"]),
  ...["colour", "ipv6", "maxReplicas", "valuesFrom"].map((key) => [{ [key]: "x" }, "warning"]),
  ...["Prefix", "exact", "Exakt"].map((type) => [{ type }, "error"]),
  [{ type: "Glob" }, "warning"],
  [{ size: "big" }, "error"],
  [{ inner: [] }, "error"],
  [{ size: 4 }, "warning"],
  [{ inner: {} }, "warning"],
])("takes %j for an %s", async (spec, severity) => {
  const files = { "app/a.yaml": resourceOf(spec), [`c/${WIDGET_FILE}`]: KNOWN };
  const { findings } = await check({ ...files, "wardpack.yaml": { repositories: { [CATALOGUE]: "c" } } });
  expect(findings).toMatchObject([{ severity }]);
});

it("is asked only under --allow-remote, for what is needed, and then serves from the cache", async () => {
  const { folder, requests } = await mirrored({});
  expect(await check(folder)).toMatchObject({ said: [], errors: [], mayFetchSchemas: true });
  expect(requests).toEqual([]);
  const found = {
    said: ["error /spec/siez"],
    errors: [],
    kindsWithoutSchema: [{ kind: "Gadget" }],
    mayFetchSchemas: false,
  };
  expect(await check(folder, { allowsRemote: true })).toMatchObject(found);
  expect(requests.splice(0).sort()).toEqual([GADGET_FILE, WIDGET_FILE, "index.yaml"]);
  expect(await check(folder)).toMatchObject(found);
  expect(requests).toEqual([]);
});

it("is asked again after an hour for what it lacked", async () => {
  const { folder, requests } = await mirrored({});
  const timesAsked = async () => {
    await check(folder, { allowsRemote: true });
    return requests.filter((path) => path === GADGET_FILE).length;
  };
  expect([await timesAsked(), await timesAsked()]).toEqual([1, 1]);
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 61 * 60_000);
  onTestFinished(() => clock.mockRestore());
  expect(await timesAsked()).toBe(2);
});

it("is not asked where a location is given, or where no rule reads schemas", async () => {
  const { folder, requests } = await mirrored({});
  await check(folder, { allowsRemote: true, locations: ["default"] });
  await check(folder, { allowsRemote: true, select: ["privileged-container"] });
  expect(requests).toEqual([]);
});

it("refuses a version that its index lacks, also offline", async () => {
  const { folder } = await mirrored({}, { "app/a.yaml": resourceOf({}).replace("/v1", "/v3") });
  for (const allowsRemote of [true, false]) {
    const help = expect.stringContaining("example.com/v1 or example.com/v7alpha9");
    expect((await check(folder, { allowsRemote })).findings).toMatchObject([
      { severity: "error", path: "/apiVersion", help },
    ]);
  }
});

it.each([
  [GADGET_FILE, 403],
  [GADGET_FILE, "<html>Log in</html>"],
  ["index.yaml", 403],
])("fails the run if %s gives %s, and checks the rest", async (file, answer) => {
  const { folder } = await mirrored({ [file]: answer });
  const results = await check(folder, { allowsRemote: true });
  expect(results).toMatchObject({ said: ["error /spec/siez"], errors: [{ file: `${CATALOGUE}/${file}` }] });
});

it("skips a schema that is broken there, which the user cannot mend", async () => {
  const { folder } = await mirrored({ [GADGET_FILE]: { type: "thing" } });
  expect(await check(folder, { allowsRemote: true })).toMatchObject({
    errors: [],
    skipped: [{ file: `${CATALOGUE}/${GADGET_FILE}` }],
  });
});
