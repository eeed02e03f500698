// A reference to a theorem or definition shows its statement on hover or focus.

import { html } from "../page/dom.js";

/** @type {Record<string, string>} */
const byLabel = JSON.parse(document.getElementById("statements")?.textContent ?? "{}");
const files = new Map(Object.entries(byLabel));
const card = html("div", { id: "statement", role: "tooltip", popover: "manual" });
document.querySelector(".bd-content")?.append(card);
/** Milliseconds: a pointer that passes over a link opens nothing, and one can reach the card. */
const DELAY = 200;
const GAP = 6;
/** @type {HTMLAnchorElement | null} */
let wanted = null;
let timer = 0;

/** @param {HTMLAnchorElement} link */
const fileOf = (link) => files.get(decodeURIComponent(link.hash.slice(1)));

/** @param {EventTarget | null} target */
function reference(target) {
  const link = target instanceof Element ? target.closest("a") : null;
  return link?.matches(".reference.internal") && fileOf(link) ? link : null;
}

/** @param {HTMLAnchorElement} link */
async function statement(link) {
  const markup = await (await fetch(fileOf(link) ?? "")).json();
  const box = new DOMParser().parseFromString(markup, "text/html").body;
  for (const part of box.querySelectorAll("[id]")) part.removeAttribute("id");
  for (const inner of box.querySelectorAll("a")) {
    inner.href = new URL(inner.getAttribute("href") ?? "", link.href).href;
  }
  return html("div", {}, ...box.childNodes);
}

/** @param {HTMLAnchorElement | null} link */
async function show(link) {
  clearTimeout(timer);
  if (link === wanted) return;
  wanted?.removeAttribute("aria-describedby");
  card.togglePopover(false);
  wanted = link;
  const content = link && (await statement(link).catch(() => null)); // the link still works
  if (!content || link !== wanted) return;
  card.replaceChildren(content);
  card.togglePopover(true);
  link.setAttribute("aria-describedby", card.id);
  place();
}

/** Under the link if there is room, and otherwise on the side that has more. */
function place() {
  if (!wanted) return;
  const { left, top, bottom } = wanted.getBoundingClientRect();
  const [above, below] = [top - 2 * GAP, innerHeight - bottom - 2 * GAP];
  const under = card.scrollHeight <= below || below >= above;
  card.style.maxHeight = `${under ? below : above}px`;
  card.style.top = `${under ? bottom + GAP : top - GAP - card.offsetHeight}px`;
  const furthest = document.documentElement.clientWidth - card.offsetWidth - GAP;
  card.style.left = `${Math.max(GAP, Math.min(left - card.offsetWidth / 3, furthest))}px`;
}

/** @param {Event} event */
const inCard = ({ target }) => target instanceof Node && card.contains(target);

addEventListener("pointermove", (event) => {
  if (event.pointerType === "touch") return;
  clearTimeout(timer);
  const link = reference(event.target);
  if (!inCard(event) && link !== wanted) timer = setTimeout(() => show(link), DELAY);
});
addEventListener("focusin", (event) => {
  const link = reference(event.target);
  if (!inCard(event)) show(link?.matches(":focus-visible") ? link : null);
});
addEventListener("click", (event) => inCard(event) || show(null));
addEventListener("keydown", (event) => event.key === "Escape" && show(null));
addEventListener("hashchange", () => show(null));
addEventListener("scroll", place, { passive: true });
