/** Checks off the page's thread. */
import { SettingsError } from "../host/library/api.ts";
import { loadInBrowser } from "../host/library/browser/load.ts";
import { type Outcome, outcomeOf, type Question, refusedSettings } from "./outcome.ts";

/** An example's Application deploys its first object, and not the project beside it. The lines keep their numbers. */
function textsOf({ manifests, trial }: Question): string | string[] {
  const at = trial?.delivery?.application ? manifests.search(/^---\n\w/m) : -1;
  if (at <= 0) return manifests;
  const first = manifests.slice(0, at);
  return [first, first.replace(/[^\n]/g, "") + manifests.slice(at)];
}

async function answer(question: Question): Promise<Outcome> {
  const { manifests, settings, trial } = question;
  try {
    const pack = await loadInBrowser({ settings, select: trial ? [trial.rule] : [] }, trial?.delivery);
    if (manifests.trim() === "") return { verdict: "Paste manifests, or choose an example", entries: [] };
    return outcomeOf(await pack.check(textsOf(question)), trial);
  } catch (error) {
    if (error instanceof SettingsError) return refusedSettings(error.message);
    return { passed: false, verdict: `Not checked: ${error}`, entries: [] };
  }
}

addEventListener("message", async ({ data }: MessageEvent<Question>) => postMessage(await answer(data)));
