// Help while typing: the names that Python knows, and what the function before a bracket takes.

import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { globalCompletion, localCompletionSource, pythonLanguage } from "@codemirror/lang-python";
import { syntaxTree } from "@codemirror/language";
import { Prec, StateEffect, StateField } from "@codemirror/state";
import { EditorView, keymap, showTooltip } from "@codemirror/view";
import { make } from "../../../../explorer/browser/page.js";

const NOT_CODE = ["String", "FormatString", "Comment"];
const setSignature = StateEffect.define();

// It stays until its bracket is closed, the cursor leaves its line, or the editor loses the focus.
const signature = StateField.define({
  create: () => null,
  update(shown, { effects, state }) {
    const tip = effects.reduce((it, effect) => (effect.is(setSignature) ? effect.value : it), shown);
    const { head } = state.selection.main;
    const since = tip && head >= tip.pos ? state.sliceDoc(tip.pos, head) : "\n";
    return since.includes("\n") || since.split(")").length > since.split("(").length ? null : tip;
  },
  provide: (field) => showTooltip.from(field),
});

function signatureTip(pos, { label, detail, info }) {
  const dom = Object.assign(document.createElement("div"), { className: "signature" });
  make("code", "", dom, label + detail);
  make("div", "", dom, info);
  return { pos, above: true, create: () => ({ dom }) };
}

// ask(question) resolves to Python's list of descriptions, which is empty if it does not know.
export function editorHelp(ask) {
  async function fromPython(context) {
    const typed = context.matchBefore(/(?<![\w.)\]])[A-Za-z_][\w.]*/);
    if (!typed || NOT_CODE.includes(syntaxTree(context.state).resolveInner(context.pos, -1).name)) return null;
    const dot = typed.text.lastIndexOf(".");
    const found = await ask({ path: typed.text.slice(0, Math.max(dot, 0)) });
    const options = found.map((it) => ({ ...it, info: it.info || undefined, boost: it.detail ? 0 : 1 }));
    return { from: typed.from + dot + 1, options, validFor: /^\w*$/ };
  }

  async function afterTyping({ view, state, transactions }) {
    if (!transactions.some((it) => it.isUserEvent("input.type"))) return;
    const { head } = state.selection.main;
    const [, path] =
      state.sliceDoc(state.doc.lineAt(head).from, head).match(/(?<!def |[\w.])([A-Za-z_][\w.]*)\($/) ?? [];
    const [found] = path ? await ask({ path, is_call: true }) : [];
    if (found && view.hasFocus) view.dispatch({ effects: setSignature.of(signatureTip(head, found)) });
  }

  return [
    // Nothing is chosen at first, so Enter still starts a new line.
    autocompletion({ selectOnOpen: false, icons: false }),
    [fromPython, localCompletionSource, globalCompletion].map((autocomplete) =>
      pythonLanguage.data.of({ autocomplete }),
    ),
    Prec.high(keymap.of([{ key: "Tab", run: acceptCompletion }])),
    signature,
    EditorView.updateListener.of(afterTyping),
    EditorView.focusChangeEffect.of(() => setSignature.of(null)),
  ];
}
