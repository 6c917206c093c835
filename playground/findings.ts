/** The verdict, and the list beneath it. */
import { button, byId, element } from "./dom.ts";
import type { Entry, Outcome } from "./outcome.ts";

interface Actions {
  jumpTo(entry: Entry): void;
  explain(rule: string): void;
}

function rowOf(entry: Entry, { jumpTo, explain }: Actions): HTMLElement {
  const { severity, label, rule, line, object, message, help } = entry;
  const place = [line && `line ${line}`, object].filter(Boolean).join(", ");
  return element(
    "li",
    "",
    line ? button("jump", () => jumpTo(entry), message) : element("div", "", message),
    help && element("div", "help", help),
    element(
      "div",
      "facts",
      element("strong", severity, label),
      rule && button("rule", () => explain(rule), rule),
      element("span", "faint", place),
    ),
  );
}

export function showPending(): void {
  byId("findings-pane").ariaBusy = "true";
  byId("verdict").className = "faint";
  byId("verdict").textContent = "Checking…";
}

export function showOutcome({ passed, verdict, entries }: Outcome, actions: Actions): void {
  byId("findings-pane").ariaBusy = "false";
  byId("verdict").className = passed === undefined ? "faint" : passed ? "passed" : "failed";
  byId("verdict").textContent = verdict;
  byId("findings").replaceChildren(...entries.map((entry) => rowOf(entry, actions)));
}
