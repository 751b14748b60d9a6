// A code cell's editor.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Annotation } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { editorHelp } from "./editor_help.js";
import { lineMarks } from "./editor_marks.js";
import { showKeys } from "./keys.js";

const NOT_TYPED = Annotation.define();

// Each line says how far it is indented, so that the rest of a wrapped line can hang under it.
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));
  const indent = ({ text }) => ({ style: `--indent: ${text.length - text.trimStart().length}` });
  return Decoration.set(lines.map((line) => Decoration.line({ attributes: indent(line) }).range(line.from)));
});

export function makeEditor(parent, text, label, { run, typed, askPython }) {
  const runs = () => {
    run();
    return true;
  };
  const [[values, markValues], [error, markError]] = [lineMarks(), lineMarks()];
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      lineNumbers(),
      EditorView.lineWrapping,
      hangingIndent,
      EditorView.domEventHandlers({ focus: () => showKeys(keys), blur: () => showKeys(null) }),
      history(),
      editorHelp(askPython),
      values,
      error,
      syntaxHighlighting(classHighlighter),
      keymap.of([
        { key: "Shift-Enter", run: runs },
        { key: "Mod-Enter", run: runs },
      ]),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged && !update.transactions.some((change) => change.annotation(NOT_TYPED))) typed();
      }),
    ],
  });
  const keys = {
    insert: (text) => view.dispatch(view.state.replaceSelection(text), { userEvent: "input.type" }),
    indent: () => indentMore(view),
    outdent: () => indentLess(view),
    runAndLeave() {
      run();
      view.contentDOM.blur(); // the keyboard goes, and the figure comes back
    },
  };
  return {
    text: () => view.state.doc.toString(),
    // One step, which the reader can undo.
    replace: (insert) =>
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        annotations: [NOT_TYPED.of(true), isolateHistory.of("full")],
      }),
    focus: () => view.focus(),
    showValues: (lines) => markValues(view, lines),
    // `words` name a line and quote it. It is marked only if it is here, since it may be another cell's.
    markErrorIn(words) {
      const { doc } = view.state;
      const named = [...words.matchAll(/t line (\d+) of its cell:\n +(.+)/g)];
      const here = named.filter(
        ([, number, text]) => number <= doc.lines && doc.line(+number).text.trim().startsWith(text),
      );
      markError(
        view,
        here.map(([, number]) => ({ number: +number, state: "error" })),
      );
    },
  };
}
