/** The searchable list of rules, and the page of the chosen one. */
import { button, byId, element } from "./dom.ts";
import type { Example, RulePage } from "./examples.ts";
import { rendered } from "./markdown.ts";

/** Those with all the words, the ones that have them in their name first. */
function matching(rules: RulePage[], query: string): RulePage[] {
  const words = query.toLowerCase().split(/\s+/);
  const hasAll = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const rank = ({ name, summary }: RulePage): number => (hasAll(name) ? 0 : hasAll(`${name} ${summary}`) ? 1 : 2);
  return rules.filter(({ markdown }) => hasAll(markdown)).sort((a, b) => rank(a) - rank(b));
}

export class RuleBrowser {
  readonly #search = byId<HTMLInputElement>("search");
  readonly #buttons = new Map<RulePage, HTMLButtonElement>();

  constructor(
    private readonly rules: RulePage[],
    private readonly tryOut: (rule: string, example: Example) => void,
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
    this.#list();
    this.#show(rules[0] as RulePage);
  }

  open(name: string): void {
    const rule = this.rules.find((known) => known.name === name) as RulePage;
    this.#search.value = "";
    this.#list();
    this.#buttons.get(rule)?.scrollIntoView({ block: "center" });
    this.#open(rule);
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
    const offer = (heading: string): Node | undefined => {
      const example = rule.examples[heading];
      return example && button("", () => this.tryOut(rule.name, example), "Try this example");
    };
    byId("page").replaceChildren(...rendered(rule.markdown, offer));
    byId("page").scrollTo(0, 0);
  }
}
