// One line of news about the page as a whole, and the browser's two dialogs for files.

import { announce } from "./announce.js";
import { button, html, saveFile } from "./dom.js";

const text = html("span");
const notice = html(
  "div",
  { class: "live-notice" },
  text,
  button("Close", () => notify("")),
);
let timer = 0;

/**
 * @param {string} news  nothing, to take the last away
 * @param {boolean} brief  whether it goes by itself
 */
export function notify(news, brief = false) {
  // All that is outside an open dialog is out of reach.
  const holder = document.querySelector(".live-dialog[open]") ?? document.body;
  if (notice.parentNode !== holder) holder.append(notice);
  text.textContent = news;
  if (news) announce(news);
  // Tab must not leave the focus under it.
  const scroller = holder instanceof HTMLDialogElement ? holder : document.documentElement;
  scroller.style.scrollPaddingBottom = news ? `calc(${notice.offsetHeight}px + 1.5rem)` : "";
  clearTimeout(timer);
  if (brief) timer = setTimeout(() => notify(""), 6000);
}

/** @param {unknown} data */
export const jsonText = (data) => `${JSON.stringify(data, null, 1)}\n`;

/** @type {(name: string, text: string) => void} */
export const saveText = (name, text) =>
  saveFile(name, new Blob([text], { type: "application/octet-stream" }));

/**
 * A button that asks for a file, and shows what `take` says of it.
 * @param {string} name
 * @param {number} megabytes  the largest size
 * @param {(content: Uint8Array, name: string) => string | Promise<string>} take
 */
export function fileButton(name, megabytes, take) {
  const input = html("input", { type: "file" });
  input.addEventListener("change", async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    input.value = ""; // so that the same file can be chosen again
    if (file.size > megabytes * 1e6)
      return notify(
        `${file.name} is larger than the limit of ${megabytes} MB. Nothing was changed.`,
      );
    const content = await file.arrayBuffer().catch(() => null);
    if (content) notify(await take(new Uint8Array(content), file.name));
    else notify(`${file.name} could not be read. Nothing was changed.`);
  });
  return button(name, () => input.click(), { title: `At most ${megabytes} MB` });
}
