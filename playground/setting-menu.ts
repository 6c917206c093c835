/** A menu that shows and changes one value in the text of wardpack.yaml, which stays the only copy. */
import { isScalar, parseDocument } from "yaml";
import type { Editor } from "./editor.ts";
import { type SettingPath, settingsIn, withSetting } from "./setting-text.ts";

export class SettingMenu {
  readonly #options: HTMLOptionElement[];

  /** `path` leads to the value. Choosing `unset` removes its first key. */
  constructor(
    private readonly menu: HTMLSelectElement,
    private readonly editor: Editor,
    private readonly path: SettingPath,
    unset: string,
    values: string[],
  ) {
    this.#options = [new Option(unset, ""), ...values.map((value) => new Option(value))];
    menu.addEventListener("change", () => this.#write(menu.value));
  }

  refresh(): void {
    const { text } = this.editor;
    const isReadable = settingsIn(text) !== undefined;
    const node = isReadable && parseDocument(text).getIn(this.path, true);
    const value = isScalar(node) ? (node.source ?? "") : "";
    const isListed = this.#options.some((option) => option.value === value);
    this.menu.replaceChildren(...this.#options, ...(isListed ? [] : [new Option(value.slice(0, 20), value)]));
    this.menu.value = value;
    this.menu.setCustomValidity("");
    this.menu.disabled = !isReadable;
  }

  #write(value: string): void {
    const text = withSetting(this.editor.text, this.path, value);
    if (text !== undefined) this.editor.text = text;
    this.refresh();
    if (text !== undefined) return;
    this.menu.setCustomValidity("The menu cannot change this without touching other settings. Edit wardpack.yaml.");
    this.menu.reportValidity();
  }
}
