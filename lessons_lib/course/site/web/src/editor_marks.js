// Marks on an editor's lines: the values of a run, and the line of an error. Any edit clears them.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";

const LOOKS = { "not run": "not-run", taken: "taken", error: "has-error" };

class Note extends WidgetType {
  constructor(text) {
    super();
    this.text = text;
  }

  eq(other) {
    return other.text === this.text;
  }

  toDOM() {
    return Object.assign(document.createElement("span"), { className: "sas-value", textContent: this.text });
  }
}

function decorations(doc, lines) {
  const marks = lines
    .filter(({ number }) => number <= doc.lines)
    .flatMap(({ number, state, note }) => {
      const { from, to } = doc.line(number);
      const look = LOOKS[state] ? Decoration.line({ class: LOOKS[state] }).range(from) : [];
      return [look, note ? Decoration.widget({ widget: new Note(note), side: 1 }).range(to) : []].flat();
    });
  return Decoration.set(marks, true);
}

// Returns the extension, and mark(view, lines). Each line has its `number`, its `state`, and perhaps a `note`.
export function lineMarks() {
  const set = StateEffect.define();
  const field = StateField.define({
    create: () => Decoration.none,
    update(marks, { effects, docChanged, state }) {
      const lines = effects.find((it) => it.is(set))?.value;
      return lines ? decorations(state.doc, lines) : docChanged ? Decoration.none : marks;
    },
    provide: (it) => EditorView.decorations.from(it),
  });
  return [field, (view, lines) => view.dispatch({ effects: set.of(lines) })];
}
