import { expect, it } from "vitest";
import { checkJson } from "../../support/cli.ts";
import { echoing, foreignPolicy } from "../../support/foreign-policy.ts";
import { configMap } from "../../support/gitops.ts";
import { changed } from "../../support/history.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";

describeUnless([missingPrograms("git")], "a foreign policy under --base", () => {
  it("is asked about an update of what the base had, and about the creation of the rest", () => {
    const cwd = changed(
      { "echo.wasm": foreignPolicy({ validate: echoing }), "a.yaml": configMap("shop/a", { n: "1" }) },
      { "a.yaml": configMap("shop/a", { n: "2" }) + configMap("shop/b", { n: "3" }) },
    );
    const { findings } = checkJson(["--base", "HEAD", "--policy", "echo.wasm"], { cwd });
    const requests = findings.map(({ message }) => JSON.parse(Buffer.from(message, "hex").toString()).request);
    expect(requests.map(({ operation, oldObject, object }) => [operation, oldObject?.data.n, object.data.n])).toEqual([
      ["UPDATE", "1", "2"],
      ["CREATE", undefined, "3"],
    ]);
  });
});
