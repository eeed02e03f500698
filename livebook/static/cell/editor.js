// CodeMirror, set up for a cell. It is loaded when the first cell is opened.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { tabbing } from "./tabbing.js";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--code-keyword)" },
  { tag: tags.number, color: "var(--code-number)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: tags.comment, color: "var(--code-comment)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--code-definition)" },
]);

/** AltGr and Option type characters, and some systems report them as Alt: a backslash is Ctrl+Alt+ß. */
const shortcuts = [...defaultKeymap, ...historyKeymap].filter(
  ({ key = "" }) => !/Alt-(.*-)?.$/.test(key),
);

/**
 * @param {string} name  of the cell
 * @param {string} doc
 * @param {(text: string) => void} changed
 * @param {() => void} run
 */
export function makeEditor(name, doc, changed, run) {
  const runKeys = ["Shift-Enter", "Mod-Enter"].map((key) => ({ key, run: () => (run(), true) }));
  const tab = tabbing();
  const view = new EditorView({
    doc,
    extensions: [
      keymap.of([...runKeys, ...shortcuts]),
      tab.extensions,
      history(),
      python(),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(colours),
      EditorView.contentAttributes.of({
        "aria-label": `Python code of ${name}. Shift+Enter runs it. Press Escape, then Tab, to leave.`,
        tabindex: "0",
      }),
      EditorView.updateListener.of(
        (update) => update.docChanged && changed(update.state.doc.toString()),
      ),
    ],
  });
  return Object.assign(view, { begin: () => (view.focus(), tab.begin()) });
}
