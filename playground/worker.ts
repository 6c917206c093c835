/** Checks off the page's thread. The build points this import at the package's browser export. */
import { loadPack, SettingsError } from "../host/library/browser/index.ts";
import { type Outcome, outcomeOf, type Question, refusedSettings } from "./outcome.ts";

async function answer({ manifests, settings, only }: Question): Promise<Outcome> {
  try {
    const pack = await loadPack({ settings, select: only ? [only] : [] });
    if (manifests.trim() === "") return { verdict: "Paste manifests, or choose an example", entries: [] };
    return outcomeOf(await pack.check(manifests));
  } catch (error) {
    if (error instanceof SettingsError) return refusedSettings(error.message);
    return { passed: false, verdict: `Not checked: ${error}`, entries: [] };
  }
}

addEventListener("message", async ({ data }: MessageEvent<Question>) => postMessage(await answer(data)));
