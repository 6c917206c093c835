/** A menu that shows and changes one value in the text of wardpack.yaml, which stays the only copy. */
import { type Document, isMap, isScalar, parseDocument } from "yaml";
import type { Editor } from "./editor.ts";

export class SettingMenu {
  readonly #options: HTMLOptionElement[];

  /** `path` leads to the value. Choosing `unset` removes its first key. */
  constructor(
    private readonly menu: HTMLSelectElement,
    private readonly editor: Editor,
    private readonly path: string[],
    unset: string,
    values: string[],
  ) {
    this.#options = [new Option(unset, ""), ...values.map((value) => new Option(value))];
    menu.addEventListener("change", () => this.#write(menu.value));
    this.refresh();
  }

  refresh(): void {
    const document = this.#read();
    const node = document?.getIn(this.path, true);
    const value = isScalar(node) ? (node.source ?? "") : "";
    const isListed = this.#options.some((option) => option.value === value);
    this.menu.replaceChildren(...this.#options, ...(isListed ? [] : [new Option(value.slice(0, 20), value)]));
    this.menu.value = value;
    this.menu.disabled = document === undefined;
  }

  /** Undefined for text that could not be edited without loss. */
  #read(): Document | undefined {
    const document = parseDocument(this.editor.text);
    return document.errors.length === 0 && (document.contents === null || isMap(document.contents))
      ? document
      : undefined;
  }

  #write(value: string): void {
    const document = this.#read();
    if (!document) return;
    const [key, ...inner] = this.path;
    const isReplaced = value === "" || (inner.length > 0 && !isMap(document.get(key)));
    if (isReplaced && document.has(key)) document.delete(key);
    if (value !== "") document.setIn(this.path, value);
    // A map that has lost its last key would come back in braces.
    this.editor.text = document.toString({ lineWidth: 0 }).replace(/^\{\}\n/m, "");
  }
}
