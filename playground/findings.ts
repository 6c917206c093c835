/** The verdict, and the list beneath it. */
import { button, byId, element } from "./dom.ts";
import type { Entry, Outcome } from "./outcome.ts";
import { RovingList } from "./roving.ts";

interface Actions {
  jumpTo(entry: Entry): void;
  explain(rule: string): void;
}

/** The message is no button, since a button's text cannot be selected. */
function rowOf(entry: Entry, { jumpTo, explain }: Actions): HTMLElement {
  const { severity, label, rule, line, object, message, help } = entry;
  const jump = line ? button("jump", () => jumpTo(entry), `line ${line}`) : undefined;
  if (jump) jump.ariaLabel = `line ${line}: ${message}`;
  const row = element(
    "li",
    "",
    element("div", "message", message),
    help && element("div", "help", help),
    element(
      "div",
      "facts",
      element("strong", severity, label),
      jump,
      rule && button("rule", () => explain(rule), rule),
      object && element("span", "faint", object),
    ),
  );
  row.addEventListener("click", ({ target }) => {
    const selection = getSelection();
    const isSelecting = selection?.type === "Range" && selection.containsNode(row, true);
    if (!isSelecting && !(target as Element).closest("button")) jump?.click();
  });
  return row;
}

export class Findings {
  readonly #list = byId("findings");
  readonly #roving = new RovingList(this.#list);
  #isNewInput = false;

  constructor(private readonly actions: Actions) {}

  /** The list keeps its place only while the user types, as when mending one finding after another. */
  showPending(isTyping: boolean): void {
    this.#isNewInput ||= !isTyping;
    byId("findings-pane").ariaBusy = "true";
    byId("verdict").className = "faint";
    byId("verdict").textContent = "Checking…";
  }

  show({ passed, verdict, entries }: Outcome): void {
    byId("findings-pane").ariaBusy = "false";
    byId("verdict").className = passed === undefined ? "faint" : passed ? "passed" : "failed";
    byId("verdict").textContent = verdict;
    const focusedRow = [...this.#list.children].findIndex((row) => row.contains(document.activeElement));
    this.#list.replaceChildren(...entries.map((entry) => rowOf(entry, this.actions)));
    this.#roving.stopAt();
    this.#list.children[Math.min(focusedRow, entries.length - 1)]?.querySelector("button")?.focus();
    if (this.#isNewInput) this.#list.scrollTo(0, 0);
    this.#isNewInput = false;
  }
}
