import { join } from "node:path";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { packageRoot } from "../../host/installation.ts";
import { launchChromium, serve } from "../host/library/chromium.ts";

/** Starts a browser for the suite, and gives a function that opens the playground in it. */
export function usePlayground() {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async (options = {}) => {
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
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const paste = async (text: string, editor = "#manifests") => {
      await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
      await page.locator(`${editor} .cm-content`).focus();
      await press("ControlOrMeta+a", "ControlOrMeta+v");
    };
    const textOf = async (editor: string) => (await page.locator(`${editor} .cm-line`).allTextContents()).join("\n");
    const tryExample = async (rule: string, heading = "Fails") => {
      await page.click("#show-rules");
      await page.fill("#search", rule);
      await press("Enter");
      await page.click(`#page h3:text-is("${heading}") + button`);
    };
    await verdict();
    return { site, context, page, asked, complaints, verdict, press, paste, textOf, tryExample };
  };
}
