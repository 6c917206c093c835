import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { loadPack } from "../../../dist/browser.js";
import { packageRoot } from "../../../host/installation.ts";
import { pageData } from "../../../scripts/playground/data.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";
import { launchChromium, serve } from "./chromium.ts";
import { FAULTY, rulesOf } from "./support.ts";

const { rules } = pageData();
const PAGE_FILES = ["GET /", "GET /page.js", "GET /style.css", "GET /worker.js"];

it("has examples that do as their rule's page says", async () => {
  const wrong = [];
  for (const { name, examples } of rules) {
    for (const [heading, example] of Object.entries(examples).filter(([, given]) => given)) {
      const report = await (await loadPack({ settings: example.settings, select: [name] })).check(example.manifests);
      if (report.errors.length > 0 || rulesOf(report).includes(name) !== (heading === "Fails"))
        wrong.push(`${name}: ${heading}`);
    }
  }
  expect(wrong).toEqual([]);
  expect(rules.filter(({ examples }) => !examples.Fails).map(({ name }) => name)).toEqual([
    "argo-kind-not-allowed",
    "argo-namespace-not-allowed",
    "argo-path-missing",
    "flux-variable-undefined",
    "file-not-deployed",
    "helm-value-unknown",
    "duplicate-object",
    "list-key-repeated",
    "too-large-to-apply",
  ]);
});

describeUnless([missingPrograms("chromium")], "the playground in Chromium", () => {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function open(options = {}) {
    const site = await serve(join(packageRoot, "dist/playground"));
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    onTestFinished(() => context.close().then(site.close));
    const [asked, complaints] = [[], []];
    context.on("request", (request) => asked.push(request.url()));
    const page = await context.newPage();
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.message));
    await page.goto(site.url);
    const verdict = () => page.locator("[aria-busy=false] #verdict").textContent();
    const paste = async (text: string, editor = "#manifests") => {
      await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
      await page.locator(`${editor} .cm-content`).focus();
      await page.keyboard.press("ControlOrMeta+a");
      await page.keyboard.press("ControlOrMeta+v");
    };
    await verdict();
    return { site, context, page, asked, complaints, verdict, paste };
  }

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
    const { page } = await open();
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await page.locator("#manifests .cm-content").focus();
    await press("F8");
    expect(await page.locator(".cm-tooltip-lint").textContent()).toContain("image-tag-latest");
    await press("Tab", "Enter");
    await expect.poll(() => page.locator("#manifests .cm-lineNumbers .cm-activeLineGutter").textContent()).toBe("19");
    await press("Tab", "Tab", "Enter");
    expect(await page.locator("#page:focus h2").textContent()).toBe("privileged-container");
  });

  it("shows a syntax error, and never as a pass", async () => {
    const { page, verdict, paste } = await open();
    await paste("apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n spec: 1\n");
    expect(await verdict()).toBe("Not checked: no object could be read");
    expect(await page.locator("#findings .facts").allTextContents()).toEqual(["unreadableline 5"]);
    expect(await page.locator("#manifests .cm-lint-marker-error").count()).toBe(1);
  });

  it("keeps its menus and wardpack.yaml in step", async () => {
    const { page, verdict, paste } = await open();
    const settings = async () => (await page.locator("#settings .cm-line").allTextContents()).join("\n");
    await paste("# ours\nkubernetesVersion: '1.31'\n", "#settings");
    expect(await page.inputValue("#version")).toBe("1.31");
    await page.selectOption("#level", "restricted");
    await page.selectOption("#version", "1.30");
    expect(await settings()).toBe("# ours\nkubernetesVersion: '1.30'\npodSecurity:\n  level: restricted\n");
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

  it("finds a rule by an alias, tries its example, and can undo that", async () => {
    const { page, verdict } = await open();
    await page.click("#show-rules");
    await page.fill("#search", "Trusted-Repos");
    expect(await page.locator("#index code").allTextContents()).toContain("image-not-allowed");
    await page.click("#index >> text=image-not-allowed");
    await page.getByText("Try this example").first().click();
    expect(await verdict()).toBe("Failed: 1 error in 1 object");
    await page.click("#run-all");
    await verdict();
    expect(await page.locator("#findings li").count()).toBeGreaterThan(3);
    await page.keyboard.press("ControlOrMeta+z");
    expect(await page.locator("#manifests .cm-content").textContent()).toContain("ghcr.io/acme/web:latest");
  });

  it("renders all the words of every rule's page", async () => {
    const { page } = await open();
    const shown = await page.evaluate(() =>
      [...document.querySelectorAll("#index button")].map((entry) => {
        entry.click();
        return document.getElementById("page").textContent.replaceAll("Try this example", "");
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
      null,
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
