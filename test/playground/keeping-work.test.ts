import { expect, it } from "vitest";
import { FAULTY } from "../host/library/support.ts";
import { missingPrograms } from "../support/programs.ts";
import { describeUnless } from "../support/skip.ts";
import { usePlayground } from "./support.ts";

const SETTINGS = "# ours\nfailOn: warning\n";

describeUnless([missingPrograms("chromium")], "the user's work in the playground", () => {
  const open = usePlayground();

  it("comes back with one control, after any number of examples", async () => {
    const { page, verdict, press, paste, textOf, tryExample, complaints } = await open();
    await paste(FAULTY);
    await paste(SETTINGS, "#settings");
    const own = await verdict();
    expect(await page.isVisible("#return")).toBe(false);

    await page.selectOption("#example", "1");
    await tryExample("image-not-allowed");
    await page.keyboard.type("# edited\n");
    await tryExample("readiness-probe-missing");
    await page.click("#return");
    expect([await textOf("#manifests"), await textOf("#settings"), await verdict()]).toEqual([FAULTY, SETTINGS, own]);
    expect([await page.isVisible("#return"), await page.isVisible("#only")]).toEqual([false, false]);
    await press("ControlOrMeta+z");
    expect(await textOf("#manifests")).toContain("ghcr.io/acme/web:latest");

    await page.selectOption("#example", { label: "Your text 2, from “image-not-allowed: Fails”" });
    expect(await textOf("#manifests")).toMatch(/^# edited\n/);
    expect(await textOf("#settings")).toContain("image-not-allowed");
    await tryExample("image-not-allowed");
    expect(await textOf("#manifests")).not.toContain("# edited");
    expect(complaints).toEqual([]);
  });

  it("is never called passed while only one rule runs", async () => {
    const { page, verdict, press, paste, textOf, tryExample } = await open();
    await paste(FAULTY);
    await tryExample("host-network");
    const example = await textOf("#manifests");
    await press("ControlOrMeta+z");
    expect(await textOf("#manifests")).toBe(example);

    await paste(FAULTY);
    expect(await verdict()).toBe("Only one rule ran: no findings in 1 object");
    expect(await page.getAttribute("#verdict", "class")).toBe("faint");
    await page.click("#run-all");
    expect(await verdict()).toMatch(/^Failed: 1 error/);
  });

  it("is still there after Back on a rule's page", async () => {
    const { page, verdict, paste, textOf } = await open();
    await paste(FAULTY);
    await verdict();
    await page.locator(".rule").first().click();
    await page.locator("#index button").first().click();
    await page.goBack();
    expect([await page.isVisible("#check"), await page.isVisible("#rules")]).toEqual([true, false]);
    expect(await textOf("#manifests")).toBe(FAULTY);
    expect(await page.locator(".rule:focus").textContent()).toBe("privileged-container");
    await page.goForward();
    expect(await page.isVisible("#page:focus")).toBe(true);
  });

  it("makes the browser ask before leaving, also while an example hides it", async () => {
    const { page, verdict, paste, textOf } = await open();
    const prompts = [];
    page.on("dialog", (dialog) => {
      prompts.push(dialog.type());
      return dialog.dismiss();
    });
    await page.click("#show-check");
    await page.selectOption("#example", "1");
    await page.reload();
    await verdict();
    expect(prompts).toEqual([]);

    await paste(SETTINGS, "#settings");
    await page.selectOption("#example", "2");
    await Promise.all([page.waitForEvent("dialog"), page.evaluate(() => location.reload())]);
    expect(prompts).toEqual(["beforeunload"]);
    await page.click("#return");
    expect(await textOf("#settings")).toBe(SETTINGS);
  });

  it("keeps its comments and other settings when a menu is used", async () => {
    const { page, verdict, paste, textOf } = await open();
    await paste("# why\npodSecurity:\n  level: restricted # agreed\n  version: v1.30\nfailOn:   never\n", "#settings");
    await page.selectOption("#level", "");
    expect(await textOf("#settings")).toBe(
      "# why\n# agreed\nfailOn:   never\n# podSecurity also had: { version: v1.30 }\n",
    );
    expect(await verdict()).toMatch(/^Passed/);
    await page.selectOption("#level", "baseline");
    expect(await textOf("#settings")).toBe(
      "# why\n# agreed\nfailOn:   never\npodSecurity:\n  level: baseline\n  version: v1.30\n",
    );

    const shared = "podSecurity: &a { level: baseline }\nother: *a\n";
    await paste(shared, "#settings");
    await page.selectOption("#level", "");
    expect([await textOf("#settings"), await page.inputValue("#level")]).toEqual([shared, "baseline"]);
    expect(await page.locator("#level").evaluate((menu) => menu.validationMessage)).toContain("Edit wardpack.yaml");
  });
});
