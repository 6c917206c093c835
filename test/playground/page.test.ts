import { expect, it } from "vitest";
import { pageData } from "../../scripts/playground/data.ts";
import { FAULTY } from "../host/library/support.ts";
import { missingPrograms } from "../support/programs.ts";
import { describeUnless } from "../support/skip.ts";
import { usePlayground } from "./support.ts";

const { rules } = pageData();
const PAGE_FILES = ["GET /", "GET /page.js", "GET /style.css", "GET /worker.js"];

describeUnless([missingPrograms("chromium")], "the playground in Chromium", () => {
  const open = usePlayground();

  it("marks a finding in the text, and explains it on hover", async () => {
    const { page, verdict, paste } = await open();
    await paste(FAULTY.replace(/securityContext:\n.*/, 'securityContext: { x: "😀😀", privileged: true }'));
    expect(await verdict()).toMatch(/^Failed: 2 errors, 1 warning/);
    const marks = page.locator("#manifests .cm-lintRange-error");
    expect(await marks.allTextContents()).toEqual(["x", "true"]);
    await marks.last().hover();
    expect(await page.locator(".cm-tooltip-lint").textContent()).toMatch(/sets privileged: true.*set it to false/);
  });

  it("is worked by keyboard, from the editor to a finding's line and to its rule", async () => {
    const { page, press } = await open();
    await page.locator("#manifests .cm-content").focus();
    await press("F8");
    expect(await page.locator(".cm-tooltip-lint").textContent()).toContain("image-tag-latest");
    await press("Tab", "Enter");
    await expect.poll(() => page.locator("#manifests .cm-lineNumbers .cm-activeLineGutter").textContent()).toBe("19");
    await press("Tab", "Tab", "Enter");
    expect(await page.locator("#page:focus h2").textContent()).toBe("privileged-container");
  });

  it("has the Tab stops of one finding, and arrow keys for the others", async () => {
    const { page, press } = await open();
    await page.locator("#manifests .cm-content").focus();
    await press("Tab", "ArrowDown", "Tab");
    expect(await page.locator(".rule:focus").textContent()).toBe("image-tag-latest");
    await press("Tab");
    expect(await page.locator("#settings .cm-content:focus").count()).toBe(1);
  });

  it("lets a finding's text be selected, and goes to its line on a click", async () => {
    const { page } = await open();
    const message = page.locator("#findings .message").first();
    const { x, y, width } = await message.boundingBox();
    await page.mouse.move(x + 1, y + 8);
    await page.mouse.down();
    await page.mouse.move(x + width - 1, y + 8);
    await page.mouse.up();
    expect(await page.evaluate(() => String(getSelection()))).toBe(await message.textContent());
    await page.locator("#findings .help").nth(1).click();
    expect(await page.locator("#manifests .cm-content:focus").count()).toBe(1);
  });

  it("shows the findings of new input from the top, and keeps its place while the user types", async () => {
    const { page, verdict, press, paste } = await open();
    const many = (name: string) =>
      Array.from({ length: 9 }, (_, n) => FAULTY.replace("name: web", `name: ${name}${n}`)).join("---\n");
    const scrollAfter = async (change: () => Promise<unknown>) => {
      await page.locator("#findings").evaluate((list) => list.scrollTo(0, 300));
      await change();
      await verdict();
      return page.locator("#findings").evaluate((list) => list.scrollTop);
    };
    await scrollAfter(() => paste(many("a")));
    expect(await scrollAfter(() => press("#"))).toBe(300);
    expect(await scrollAfter(() => paste(many("b")))).toBe(0);
    expect(await scrollAfter(() => page.selectOption("#level", "restricted"))).toBe(0);
  });

  it("shows a syntax error, and never as a pass", async () => {
    const { page, verdict, paste } = await open();
    await paste("apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n spec: 1\n");
    expect(await verdict()).toBe("Not checked: no object could be read");
    expect(await page.locator("#findings .facts").allTextContents()).toEqual(["unreadableline 5"]);
    expect(await page.locator("#manifests .cm-lint-marker-error").count()).toBe(1);
  });

  it("keeps its menus and wardpack.yaml in step", async () => {
    const { page, verdict, paste, textOf } = await open();
    const settings = () => textOf("#settings");
    await paste("# ours\nkubernetesVersion: '1.31'\n", "#settings");
    expect(await page.inputValue("#version")).toBe("1.31");
    await page.selectOption("#level", "restricted");
    await page.selectOption("#version", "1.30");
    expect(await settings()).toBe("# ours\nkubernetesVersion: '1.30'\npodSecurity:\n  level: 'restricted'\n");
    expect(await verdict()).toMatch(/^Failed: 5 errors/);

    await paste("", "#settings");
    await page.keyboard.press("Delete");
    await page.selectOption("#level", "baseline");
    await page.selectOption("#level", "");
    await page.selectOption("#version", "1.30");
    expect(await settings()).toBe('kubernetesVersion: "1.30"\n');

    await paste("failon: never", "#settings");
    expect(await verdict()).toBe("Not checked: the settings are wrong");
    expect(await page.locator("#settings .cm-lintRange-error").textContent()).toBe("failon: never");
  });

  it("lists an exact alias first, opens it on Enter, and keeps the search near", async () => {
    const { page, press } = await open();
    await page.click("#show-rules");
    const firsts = await page.evaluate(
      (aliases) =>
        aliases.map((alias) => {
          const search = document.getElementById("search");
          search.value = alias;
          search.dispatchEvent(new Event("input"));
          return [alias, document.querySelector("#index code").textContent];
        }),
      rules.flatMap(({ aliases }) => aliases),
    );
    const isCalled = ({ name, aliases }, alias: string) =>
      [name, ...aliases].some((own) => own.toLowerCase() === alias.toLowerCase());
    expect(
      firsts.filter(
        ([alias, first]) =>
          !isCalled(
            rules.find(({ name }) => name === first),
            alias,
          ),
      ),
    ).toEqual([]);

    await page.fill("#search", " Trusted-Repos");
    await press("Enter");
    expect(await page.locator("#page:focus h2").textContent()).toBe("image-not-allowed");
    await press("/", "Delete", "ArrowDown", "End", "ArrowUp", "Enter");
    expect(await page.locator("#page:focus h2").textContent()).toBe(rules.at(-2).name);
    await press("Shift+Tab", "Shift+Tab");
    expect(await page.isVisible("#search:focus")).toBe(true);
  });

  it("fails on an example headed Fails, whatever the rule's severity and whatever it needs", async () => {
    const { page, verdict, tryExample } = await open();
    for (const [rule, found, circumstance] of [
      ["image-not-allowed", "1 error in 1 object", ""],
      ["readiness-probe-missing", "1 warning in 1 object", ""],
      ["duplicate-object", "in 2 objects", "Here a chart renders one name twice."],
      [
        "immutable-field-changed",
        "1 error in 1 object",
        "The text is judged as an update of the object in its comment.",
      ],
    ]) {
      await tryExample(rule);
      expect(await verdict()).toMatch(new RegExp(`^Failed: .*${found}$`));
      expect(await page.locator(".rule").first().textContent()).toBe(rule);
      expect(await page.textContent("#circumstance")).toBe(circumstance);
    }
  });

  it("renders all the words of every rule's page", async () => {
    const { page } = await open();
    const shown = await page.evaluate(() =>
      [...document.querySelectorAll("#index button")].map((entry) => {
        entry.click();
        return [...document.querySelectorAll("#page > :not(.offer)")].map((part) => part.textContent).join("");
      }),
    );
    const words = (text: string) => text.replace(/^```\w*/gm, "").replace(/[\s#`-]/g, "");
    expect(shown.map(words)).toEqual(rules.map(({ markdown }) => words(markdown)));
  });

  it("shows a manifest's markup as text", async () => {
    const { page, verdict, paste } = await open();
    await paste(FAULTY.replace("name: app", "name: <b>app</b>").replace("name: web", "name: <b>web</b>"));
    await verdict();
    await page.locator("#manifests .cm-lintRange-error").last().hover();
    expect(await page.locator(".cm-tooltip-lint").textContent()).toContain('container "<b>app</b>"');
    expect(await page.locator("#findings").textContent()).toContain("Deployment <b>web</b>");
    expect(await page.locator("b").count()).toBe(0);
  });

  it("asks for its own files only, and keeps nothing", async () => {
    const { site, context, page, asked, complaints, verdict, paste } = await open();
    for (const example of ["1", "2", "3", "4"]) {
      await page.selectOption("#example", example);
      expect(await verdict()).toMatch(example === "1" ? /^Passed/ : /^Failed/);
    }
    await paste(FAULTY.replace("name: web", "name: confidential"));
    await verdict();
    await page.locator(".rule").first().click();
    expect(site.requests.toSorted()).toEqual(PAGE_FILES);
    expect(asked.filter((url) => !url.replace(/^blob:/, "").startsWith(site.url))).toEqual([]);
    expect(complaints).toEqual([]);
    expect(page.url()).toBe(site.url);
    expect(await context.storageState({ indexedDB: true })).toEqual({ cookies: [], origins: [] });
    expect(await page.evaluate(async () => [sessionStorage.length, history.state, await caches.keys()])).toEqual([
      0,
      "rules",
      [],
    ]);
  });

  it("has a policy that lets neither the page nor its worker reach even their own server", async () => {
    const { site, page } = await open();
    const attempt = (url: string) =>
      fetch(url).then(
        () => "sent",
        () => "refused",
      );
    for (const context of [page, page.workers()[0]]) expect(await context.evaluate(attempt, site.url)).toBe("refused");
    expect(site.requests.toSorted()).toEqual(PAGE_FILES);
  });

  it("checks a large paste in its worker, and shows only the answer to the latest text", async () => {
    const { page, verdict, paste } = await open();
    const large = Array.from({ length: 2000 }, (_, n) => FAULTY.replace("name: web", `name: web${n}`)).join("---\n");
    await paste(large);
    expect(await verdict()).toMatch(/^Failed: 2,000 errors, .* the first 500 are shown$/);
    expect(await page.locator("#findings li").count()).toBe(500);

    // A worker that never answers stands for a check that takes very long.
    await page.workers()[0].evaluate(() => {
      globalThis.postMessage = () => {
        globalThis.hasWithheld = true;
      };
    });
    await paste("{");
    await expect.poll(() => page.workers()[0].evaluate(() => globalThis.hasWithheld), { timeout: 30_000 }).toBe(true);
    await page.selectOption("#example", "1");
    expect(await verdict()).toMatch(/^Passed/);
  });

  it.each([
    ["light", "rgb(244, 245, 247)"],
    ["dark", "rgb(15, 18, 22)"],
  ])("fits a narrow screen, in %s", async (colorScheme, background) => {
    const { page } = await open({ colorScheme, viewport: { width: 320, height: 600 } });
    for (const view of ["rules", "check"]) {
      await page.click(`#show-${view}`);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    }
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(background);
  });
});
