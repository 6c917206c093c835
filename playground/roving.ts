/** Gives a long list the Tab stops of one row. The arrow keys, Home and End lead to the other rows. */
export class RovingList {
  constructor(private readonly list: HTMLElement) {
    list.addEventListener("focusin", ({ target }) => this.stopAt(target as Element));
    list.addEventListener("keydown", (event) => {
      const rows = this.#rows();
      const at = rows.findIndex((row) => row.contains(event.target as Node));
      const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: rows.length - 1 }[event.key];
      if (to === undefined || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || !rows[to]) return;
      event.preventDefault();
      rows[to].querySelector("button")?.focus();
    });
  }

  /** Puts the stops in the row that holds `inner`, or else in the first. */
  stopAt(inner?: Element): void {
    const rows = this.#rows();
    const stop = rows.find((row) => row.contains(inner ?? null)) ?? rows[0];
    for (const row of rows)
      for (const control of row.querySelectorAll("button")) control.tabIndex = row === stop ? 0 : -1;
  }

  #rows(): Element[] {
    return [...this.list.children].filter((row) => row.querySelector("button"));
  }
}
