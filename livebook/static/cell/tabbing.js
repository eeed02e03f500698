// Tab in an editor: it indents for a reader who is writing, and moves on for one passing through.

import { indentLess, indentMore } from "@codemirror/commands";
import { EditorView, keymap, showPanel } from "@codemirror/view";
import { html } from "../page/dom.js";

const PASSING = "Tab moves on. Click or type to edit.";
const WRITING = "Tab indents. To leave, press Escape and then Tab.";
/** These keys are no sign that the reader means to write. */
const NEUTRAL = ["Tab", "Shift", "Control", "Alt", "Meta", "CapsLock"];

/** Extensions for one editor, and `begin`, for when the reader has asked to edit. */
export function tabbing() {
  const hint = html("div", { class: "live-keys" }, PASSING);
  let writing = false;
  /** @param {boolean} now */
  function set(now) {
    writing = now;
    hint.textContent = now ? WRITING : PASSING;
  }
  const extensions = [
    EditorView.domEventObservers({
      keydown({ key }) {
        if (!NEUTRAL.includes(key)) set(key !== "Escape");
        // Only now is a touch screen known to have a keyboard.
        if (key === "Tab") hint.classList.add("live-keyboard");
      },
      pointerdown: () => set(true),
      // A visit to another window leaves the focus where it is.
      blur: (_, view) => void (document.activeElement === view.contentDOM || set(false)),
    }),
    keymap.of([
      {
        key: "Tab",
        run: (view) => writing && indentMore(view),
        shift: (view) => writing && indentLess(view),
      },
    ]),
    showPanel.of(() => ({ dom: hint })),
  ];
  return { extensions, begin: () => set(true) };
}
