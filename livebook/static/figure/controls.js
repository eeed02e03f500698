// Choices and words as native inputs, and the row that holds any control.

import { html } from "../page/dom.js";

/** A complaint stays for this many milliseconds. */
const READING_TIME = 5000;

/**
 * @param {Choice} control
 * @param {() => void} changed
 * @returns {Input}
 */
export function choice(control, changed) {
  const options = control.options.map((name) => html("option", { value: name }, name));
  const select = html("select", { name: control.name, "aria-label": control.label }, ...options);
  select.value = control.default;
  select.addEventListener("change", changed);
  return {
    element: row(control, select),
    get: () => select.value,
    set: (name) => (select.value = name),
  };
}

/**
 * @param {Word} control
 * @param {() => void} changed
 * @returns {Input}
 */
export function word(control, changed) {
  const field = textField({ name: control.name, "aria-label": control.label, class: "live-word" });
  const element = row(control, field);
  let value = "";
  const set = (/** @type {string} */ text) => (field.value = value = text);
  function take() {
    if (isWord(field.value, control)) {
      value = field.value;
      return changed();
    }
    set(value);
    complain(element, `Type at most ${control.longest} printable characters.`);
  }
  // An input method spells a word out at greater length, and must not be interrupted.
  field.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing) || isWord(field.value, control)) take();
  });
  field.addEventListener("compositionend", take);
  set(control.default);
  return { element, get: () => value, set };
}

/**
 * The test of Word.check: Python's `isprintable`, and a length in code points.
 * @param {string} text
 * @param {Word} control
 */
export function isWord(text, { longest }) {
  return [...text].length <= longest && !/(?! )[\p{C}\p{Z}]/u.test(text);
}

/**
 * A field whose text the browser neither corrects nor remembers.
 * @param {Record<string, string>} attributes
 */
export function textField(attributes) {
  const plain = { autocomplete: "off", autocapitalize: "off", autocorrect: "off" };
  return html("input", { type: "text", spellcheck: "false", ...plain, ...attributes });
}

/**
 * @param {Control} control
 * @param {HTMLElement[]} parts
 */
export function row(control, ...parts) {
  return html("div", { class: "live-control" }, html("span", {}, control.label), ...parts);
}

/**
 * Say under a control's row why it refused something.
 * @param {HTMLElement} element
 * @param {string} reason
 */
export function complain(element, reason) {
  const note = html("span", { class: "live-complaint", role: "alert" }, reason);
  element.querySelector(".live-complaint")?.remove();
  element.append(note);
  element.addEventListener("beforeinput", () => note.remove(), { once: true });
  setTimeout(() => note.remove(), READING_TIME);
}
