/** The searchable list of rules, and the page of the chosen one. */
import { button, byId, element } from "./dom.ts";
import type { Example, RulePage } from "./examples.ts";
import { rendered } from "./markdown.ts";
import { RovingList } from "./roving.ts";

const NEEDS_CHECKOUT = "This example needs a checkout of the repository, so only the command can run it.";

/** Gives the rules with all the words. An exact name comes first, then an exact alias, then the words in a name. */
function matching(rules: RulePage[], query: string): RulePage[] {
  const sought = query.trim().toLowerCase();
  const words = sought.split(/\s+/);
  const hasAll = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const rank = ({ name, aliases, summary }: RulePage): number =>
    [
      name === sought,
      aliases.some((alias) => alias.toLowerCase() === sought),
      hasAll(name),
      hasAll(`${name} ${summary}`),
      true,
    ].indexOf(true);
  return rules.filter(({ markdown }) => hasAll(markdown)).sort((a, b) => rank(a) - rank(b));
}

export class RuleBrowser {
  readonly #search = byId<HTMLInputElement>("search");
  readonly #buttons = new Map<RulePage, HTMLButtonElement>();
  readonly #roving = new RovingList(byId("index"));

  constructor(
    private readonly rules: RulePage[],
    private readonly tryOut: (example: Example) => void,
  ) {
    for (const rule of rules) {
      const { name, severity, summary } = rule;
      const head = element("span", "facts", element("code", "name", name), element("span", severity, severity));
      const about = element("span", "help", summary.replaceAll("`", ""));
      this.#buttons.set(
        rule,
        button("", () => this.#open(rule), head, about),
      );
    }
    this.#search.addEventListener("input", () => this.#list());
    this.#search.addEventListener("keydown", (event) => this.#onSearchKey(event));
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.ctrlKey || event.metaKey || byId("rules").hidden || event.target === this.#search)
        return;
      event.preventDefault();
      this.focus();
    });
    this.#list();
    this.#show(rules[0] as RulePage);
  }

  focus(): void {
    this.#search.focus();
    this.#search.select();
  }

  open(name: string): void {
    const rule = this.rules.find((known) => known.name === name) as RulePage;
    this.#search.value = "";
    this.#list();
    this.#buttons.get(rule)?.scrollIntoView({ block: "center" });
    this.#open(rule);
  }

  #onSearchKey(event: KeyboardEvent): void {
    const first = byId("index").querySelector("button");
    if (!first || event.isComposing || !["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter") first.click();
    else first.focus();
  }

  #list(): void {
    const found = matching(this.rules, this.#search.value);
    byId("matches").textContent = `${found.length} of ${this.rules.length} rules`;
    const isGrouped = this.#search.value.trim() === "";
    const rows = found.flatMap((rule, index) => [
      ...(isGrouped && rule.category !== found[index - 1]?.category ? [element("li", "category", rule.category)] : []),
      element("li", "", this.#buttons.get(rule)),
    ]);
    byId("index").replaceChildren(...rows);
    this.#roving.stopAt();
    byId("index").scrollTo(0, 0);
  }

  #open(rule: RulePage): void {
    this.#show(rule);
    byId("page").focus({ preventScroll: true });
    // On a narrow screen it lies below the list.
    byId("page").scrollIntoView({ block: "start" });
  }

  #show(rule: RulePage): void {
    for (const [listed, entry] of this.#buttons) entry.ariaCurrent = String(listed === rule);
    this.#roving.stopAt(this.#buttons.get(rule));
    const offer = (heading: string): Node | undefined => {
      const example = rule.examples[heading];
      if (example === null) return element("p", "offer faint", NEEDS_CHECKOUT);
      return example && button("offer", () => this.tryOut(example), "Try this example");
    };
    byId("page").replaceChildren(...rendered(rule.markdown, offer));
    byId("page").scrollTo(0, 0);
  }
}
