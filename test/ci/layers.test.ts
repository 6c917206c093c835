import { expect, it } from "vitest";
import { violationsOf } from "../../scripts/layers.ts";

const LAYERS = { host: ". model pipeline cli" };

it("allows imports of earlier layers, within a folder, and from outside the root", () => {
  const imports = [
    ["host/cli/commands/a.ts", "host/model/b.ts"],
    ["host/cli/main.ts", "host/cli/commands/a.ts"],
    ["host/cli/main.ts", "host/cli/help.ts"],
    ["host/model/b.ts", "host/installation.ts"],
    ["host/model/b.ts", "package.json"],
  ];
  expect(violationsOf(imports, LAYERS)).toEqual([]);
});

it.each([
  ["host/model/a.ts", "host/cli/commands/b.ts", "which is in a later layer"],
  ["host/a.ts", "host/model/b.ts", "which is in a later layer"],
  ["host/new/a.ts", "host/model/b.ts", "and host/new has no place in scripts/layers.ts"],
])("refuses %s importing %s", (from, to, cause) => {
  expect(violationsOf([[from, to]], LAYERS)).toEqual([`${from} imports ${to}, ${cause}`]);
});

it("refuses a circle through three folders below a layer", () => {
  const imports = [
    ["host/cli/main.ts", "host/cli/commands/a.ts"],
    ["host/cli/commands/a.ts", "host/cli/flags/b.ts"],
    ["host/cli/flags/b.ts", "host/cli/help.ts"],
  ];
  expect(violationsOf(imports, LAYERS)).toHaveLength(3);
  expect(violationsOf(imports.slice(1), LAYERS)).toEqual([]);
});
