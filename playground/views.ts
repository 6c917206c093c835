/** Turns between the two views. Each turn is a step in the browser's history, which holds only the view's name. */
import { byId } from "./dom.ts";

const VIEWS = ["check", "rules"] as const;
type View = (typeof VIEWS)[number];

const lastFocused = new Map<View, HTMLElement>();

function currentView(): View {
  return history.state === "rules" ? "rules" : "check";
}

function render(): void {
  for (const view of VIEWS) {
    byId(view).hidden = view !== currentView();
    byId(`show-${view}`).ariaPressed = String(view === currentView());
  }
}

export function turnTo(view: View): void {
  if (view !== currentView()) history.pushState(view, "");
  render();
}

/** `enter` puts the focus where work in a view begins. */
export function startViews(enter: Record<View, () => void>): void {
  for (const view of VIEWS) {
    byId(`show-${view}`).addEventListener("click", () => turnTo(view));
    byId(view).addEventListener("focusin", (event) => lastFocused.set(view, event.composedPath()[0] as HTMLElement));
  }
  addEventListener("popstate", () => {
    render();
    // The focus would otherwise be lost with the view that held it.
    const last = lastFocused.get(currentView());
    if (last?.offsetParent) last.focus();
    else enter[currentView()]();
  });
  render();
}
