import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { folderWith, wardpack } from "../../support/cli.ts";
import { pod } from "../../support/objects.ts";

describe("only, with several modules", () => {
  const run = (args: string[], rules: object) => {
    const settings = { policies: ["pod-security", "kuberay"], only: ["host-pid", "ray-version-mismatch"], rules };
    return wardpack(args, {
      cwd: folderWith({ "wardpack.yaml": stringify(settings), "a.yaml": stringify(pod({ hostPID: true })) }),
    });
  };

  it("may leave one of them no rule that is on", () => {
    expect(run(["check"], { "ray-version-mismatch": "off" }).status).toBe(1);
    expect(run(["check"], { "host-pid": "off" }).status).toBe(0);
  });

  it("is refused if it leaves none of them one", () => {
    const { status, stderr } = run(["check"], { "host-pid": "off", "ray-version-mismatch": "off" });
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(/wardpack.yaml:\d+:1: only: all of these rules are off/),
    ]);
  });

  it("keeps a module that it leaves nothing out of the cluster", () => {
    const { stdout } = run(["scaffold"], { "ray-version-mismatch": "off" });
    expect([stdout.includes("pod-security.wasm"), stdout.includes("kuberay.wasm")]).toEqual([true, false]);
  });
});
