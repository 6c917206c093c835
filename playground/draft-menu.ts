/** The controls that lead between the examples and the user's own texts. */
import { byId, element } from "./dom.ts";
import type { Draft, Drafts } from "./drafts.ts";
import type { Example } from "./examples.ts";

interface Actions {
  open(example: Example): void;
  show(draft: Draft): void;
}

function group(label: string, options: HTMLOptionElement[]): HTMLElement[] {
  return options.length > 0 ? [Object.assign(element("optgroup", "", ...options), { label })] : [];
}

export class DraftMenu {
  readonly #menu = byId<HTMLSelectElement>("example");

  constructor(
    private readonly drafts: Drafts,
    private readonly starters: Example[],
    { open, show }: Actions,
  ) {
    this.#menu.addEventListener("change", () => {
      const { value } = this.#menu;
      if (value.startsWith("own-")) show(drafts.own[Number(value.slice("own-".length))] as Draft);
      else open(starters[Number(value)] as Example);
    });
  }

  refresh(): void {
    const { own, current, left } = this.drafts;
    const texts = own.map((draft, index) => {
      const title = index === 0 ? "Your text" : `Your text ${index + 1}, from “${draft.origin.title}”`;
      return new Option(title, `own-${index}`, false, draft === current);
    });
    const shown = own.includes(current) ? undefined : current.origin;
    const listed = shown && !this.starters.includes(shown) ? [...this.starters, shown] : this.starters;
    const examples = listed.map((example, index) => new Option(example.title, String(index), false, example === shown));
    this.#menu.replaceChildren(...group("Yours", texts), ...group("Examples", examples));

    byId("return").hidden = left === undefined;
    byId("only").hidden = current.trial === undefined;
    byId("only-rule").textContent = current.trial?.rule ?? "";
    byId("circumstance").textContent = current.trial?.circumstance ?? "";
  }
}
