/** A YAML editor that marks findings. */
import { isolateHistory } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers, placeholder } from "@codemirror/view";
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

export class Editor {
  readonly #view: EditorView;

  constructor(host: HTMLElement, label: string, hint: string, onChange: () => void) {
    // Only in a shadow root does CodeMirror add its styles without a <style>, which the page's policy forbids.
    const root = host.attachShadow({ mode: "open" });
    this.#view = new EditorView({
      root,
      parent: root,
      extensions: [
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
        EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** One step of undo brings the old text back. */
  set text(insert: string) {
    this.mark([]);
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert },
      selection: { anchor: 0 },
      annotations: isolateHistory.of("full"),
    });
    this.#view.scrollDOM.scrollTo(0, 0);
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
