/** A YAML editor that marks findings. */
import { isolateHistory } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { minimalSetup } from "codemirror";
import { element } from "./dom.ts";
import type { Entry } from "./outcome.ts";

const SEVERITY_STYLES = ["error", "warning", "info"].flatMap((severity) => [
  [`.cm-diagnostic-${severity}`, { borderLeftColor: `var(--${severity})` }],
  [
    `.cm-lintRange-${severity}`,
    {
      backgroundImage: "none",
      textDecoration: `underline ${severity === "info" ? "dotted" : "wavy"} var(--${severity})`,
      textDecorationSkipInk: "none",
      textUnderlineOffset: "3px",
    },
  ],
]);

/** The colours are those of style.css, which follow light and dark. */
const THEME = EditorView.theme({
  "&": { height: "100%", fontSize: "0.8125rem" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-cursor": { borderLeftColor: "var(--text)" },
  ".cm-gutters": { background: "var(--pane)", color: "var(--faint)", border: "none" },
  ".cm-activeLineGutter": { background: "var(--raised)" },
  ".cm-placeholder, .tok-comment": { color: "var(--faint)" },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
    background: "color-mix(in srgb, var(--accent) 25%, transparent)",
  },
  ".cm-tooltip, .cm-panels": { background: "var(--raised)", color: "var(--text)", border: "1px solid var(--line)" },
  ".cm-tooltip": { maxWidth: "min(34rem, 90vw)", maxHeight: "50vh", overflowY: "auto" },
  ".cm-diagnostic": { font: "0.875rem/1.4 var(--sans)", padding: "0.4rem 0.6rem", overflowWrap: "anywhere" },
  ".cm-diagnosticSource": { fontSize: "0.8125rem", opacity: "1" },
  ".help": { color: "var(--faint)" },
  ".tok-propertyName": { color: "var(--accent)" },
  ".tok-string": { color: "var(--quoted)" },
  ...Object.fromEntries(SEVERITY_STYLES),
});

/** A report's column counts code points, and the editor's offsets count UTF-16 units. */
function offsetOf(text: Text, line: number, column: number): number {
  if (line > text.lines) return text.length;
  const { from, text: content } = text.line(line);
  let units = 0;
  for (let at = 1; at < column && units < content.length; at++)
    units += (content.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
  return from + units;
}

/** A place without an end reaches to the end of its line. */
function rangeOf(text: Text, { line = 1, column = 1, endLine, endColumn = 1 }: Entry): { from: number; to: number } {
  const from = offsetOf(text, line, column);
  return { from, to: endLine ? Math.max(from, offsetOf(text, endLine, endColumn)) : text.lineAt(from).to };
}

function diagnosticOf(text: Text, entry: Entry): Diagnostic {
  const { severity, message, help, rule, label } = entry;
  const renderMessage = (): HTMLElement =>
    element("div", "", element("div", "", message), help && element("div", "help", help));
  return {
    ...rangeOf(text, entry),
    severity,
    message,
    renderMessage,
    source: [label, rule].filter(Boolean).join(": "),
  };
}

/** A change of more characters than this is new input, however it was made. */
const LONGEST_KEYSTROKE = 40;

function isTyping({ changes, transactions }: ViewUpdate): boolean {
  let size = 0;
  changes.iterChangedRanges((fromOld, toOld, fromNew, toNew) => {
    size += toOld - fromOld + toNew - fromNew;
  });
  return size <= LONGEST_KEYSTROKE && !transactions.some((transaction) => transaction.isUserEvent("input.paste"));
}

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;

  constructor(host: HTMLElement, label: string, hint: string, onChange: (isTyping: boolean) => void) {
    this.#extensions = [
      minimalSetup,
      lineNumbers(),
      highlightActiveLineGutter(),
      lintGutter(),
      keymap.of(lintKeymap),
      yaml(),
      syntaxHighlighting(classHighlighter),
      placeholder(hint),
      THEME,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of((update) => update.docChanged && onChange(isTyping(update))),
    ];
    // Only in a shadow root does CodeMirror add its styles without a <style>, which the page's policy forbids.
    const root = host.attachShadow({ mode: "open" });
    this.#view = new EditorView({ root, parent: root, extensions: this.#extensions });
  }

  /** The state has an undo history of its own, so undo never mixes two texts. */
  stateOf(doc: string): EditorState {
    return EditorState.create({ doc, extensions: this.#extensions });
  }

  get state(): EditorState {
    return this.#view.state;
  }

  /** This does not count as a change. */
  set state(state: EditorState) {
    this.#view.setState(state);
    this.#view.scrollDOM.scrollTo(0, 0);
    const { head } = state.selection.main;
    if (head > 0) this.#view.dispatch({ effects: EditorView.scrollIntoView(head) });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Only the part that differs is replaced, so the cursor stays. One step of undo brings the old text back. */
  set text(text: string) {
    const old = this.text;
    const shorter = Math.min(old.length, text.length);
    let [from, tail] = [0, 0];
    while (from < shorter && old[from] === text[from]) from++;
    while (from + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    this.#view.dispatch({
      changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) },
      annotations: isolateHistory.of("full"),
    });
  }

  mark(entries: Entry[]): void {
    const { state } = this.#view;
    const diagnostics = entries.filter(({ line }) => line).map((entry) => diagnosticOf(state.doc, entry));
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  focus(): void {
    this.#view.focus();
  }

  /** It selects nothing, so that the next key does not replace the text. */
  jumpTo(entry: Entry): void {
    const { from } = rangeOf(this.#view.state.doc, entry);
    this.#view.focus();
    this.#view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
  }
}
