// What the sidebar says about saving.

import { announce } from "../page/announce.js";
import { html, part } from "../page/dom.js";

/** @typedef {import("./saving.js").Goal} Goal */

const box = part(document, ".save-offline");
export const button = part(box, "button");
const bar = /** @type {HTMLProgressElement} */ (part(box, "progress"));
const status = part(box, "[role=status]");
const amount = html("span", { class: "save-amount" });
status.after(amount);
box.classList.remove("invisible");

const SAVING = { page: "Saving:", book: "Saving the book:", edition: "Updating:" };
const SAVED = { page: "This page is saved.", book: "The whole book is saved." };
const NOT_SAVED = {
  page: "This page is not saved:",
  book: "The book is not saved:",
  edition: "The earlier edition is still here, but the new one is not saved:",
};

/** Every page saves itself, and says nothing of it. Only a reader who has asked is told. */
let [asked, told] = [false, ""];
const words = () => (status.textContent === told ? "" : (told = status.textContent));

/** @param {(string | Node)[]} news */
export function say(...news) {
  status.replaceChildren(...news);
  if (asked) announce(words);
  amount.textContent = "";
  bar.hidden = true;
}

/** Until the size of the job is known. */
export function showStart() {
  [asked, told] = [true, ""];
  say("Saving…");
  bar.hidden = false;
  bar.removeAttribute("value");
}

/** @param {import("./saving.js").Progress} progress */
export function showProgress({ goal, done, total }) {
  if (status.textContent !== SAVING[goal]) say(SAVING[goal]);
  amount.textContent = ` ${megabytes(done)} of ${megabytes(total)} MB`;
  bar.hidden = false;
  bar.value = done / total;
}

/** @param {keyof SAVED} what */
export const showSaved = (what) => say(SAVED[what]);

/**
 * The saved copy hides the host's answer, which may be a login page or the book's new address.
 * @param {keyof SAVED} what
 */
export function showWithdrawn(what) {
  const link = html("a", { href: "?from-host" }, "See what it shows.");
  say(`${SAVED[what]} The site is not serving it now. `, link);
}

/** @type {(goal: Goal, reason: string) => void} */
export const showFailure = (goal, reason) => say(`${NOT_SAVED[goal]} ${reason}`);

/** @type {(bytes: number) => string} */
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
