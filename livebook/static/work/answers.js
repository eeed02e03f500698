// The reader's answers to all questions, as one item of localStorage: see docs/web-work.md.

import { root } from "../page/book.js";
import { announceChange, isLasting } from "./storage.js";

const KEY = `livebook-answers-1:${root.pathname}`;
/** The stamp of a question whose key the course withholds, and of an answer given meanwhile. */
export const WITHHELD = "withheld";
const STATES = ["open", "committed", "right", "wrong", "shown"];
/** @type {Map<string, Answer>} those for which the browser had no room */
const unsaved = new Map();
/** The item as it was last read, since every question reads it at each keystroke. */
let last = { text: "{}", answers: /** @type {Map<string, Answer>} */ (new Map()) };

/** @type {(entry: [name: string, answer: any]) => boolean} */
export const isAnswer = ([name, answer]) =>
  /^[a-z][a-z0-9-]*$/.test(name) &&
  STATES.includes(answer?.state) &&
  [answer.stamp, answer.when, answer.text ?? ""].every((text) => typeof text === "string") &&
  Array.isArray(answer.places ?? []) &&
  (answer.places ?? []).every(Number.isInteger);

/** By the names of their questions. Read afresh each time: another tab may have answered. */
export function answers() {
  const text = localStorage.getItem(KEY) ?? "{}";
  if (text !== last.text) last = { text, answers: new Map(parse(text)) };
  return unsaved.size ? new Map([...last.answers, ...unsaved]) : last.answers;
}

/**
 * @param {string} text
 * @returns {[string, Answer][]}
 */
function parse(text) {
  try {
    return Object.entries(JSON.parse(text)).filter(isAnswer);
  } catch {
    return [];
  }
}

/**
 * The answer to a question as it now stands. A new key drops it, all but what was written.
 * Into a withholding, and out of one, it keeps its input and has no verdict.
 * @param {{name: string, stamp: string, kind?: string}} question
 * @returns {Answer | undefined}
 */
export function answerTo({ name, stamp, kind }) {
  const answer = answers().get(name);
  if (!answer || answer.stamp === stamp) return answer;
  if (kind === "written") return { stamp, state: "open", text: answer.text, when: answer.when };
  if ([stamp, answer.stamp].includes(WITHHELD)) return { ...answer, stamp, state: "open" };
}

/**
 * Store all of some answers, or none. False if the browser has no room.
 * @param {[string, Answer][]} changed
 */
export function store(changed) {
  const all = Object.fromEntries([...answers(), ...changed]);
  try {
    if (changed.length) localStorage.setItem(KEY, JSON.stringify(all));
  } catch {
    return false;
  }
  if (changed.length) unsaved.clear();
  return true;
}

/** @type {(name: string, answer: Answer) => void} */
export function save(name, answer) {
  if (!store([[name, answer]])) unsaved.set(name, answer);
  announceChange();
}

/**
 * Why some answers will not outlast the visit, if that is so.
 * @param {string} [name]  by default, any
 */
export function answerTrouble(name) {
  const risked = isLasting() ? unsaved : answers();
  if (name ? risked.has(name) : risked.size) return isLasting() ? "full" : "blocked";
}

/**
 * Of two answers to a question a checked one holds, or else the newer. No written words are lost.
 * @param {Answer | undefined} here
 * @param {Answer} other
 * @returns {Answer}
 */
export function merged(here, other) {
  if (!here) return other;
  const rank = (/** @type {Answer} */ { state, when }) => `${Number(state !== "open")}${when}`;
  const [older, newer] = rank(here) < rank(other) ? [here, other] : [other, here];
  const [first, second] = [newer.text ?? "", older.text ?? ""];
  const isWritten = "places" in older; // a typed answer has text alone
  if (!isWritten || first.includes(second)) return newer;
  const text = second.includes(first) ? second : `${first}\n\n[Another version]\n${second}`;
  return { ...newer, text };
}
