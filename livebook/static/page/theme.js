// Names, states and focus that the theme's own buttons and dialogs lack.

import { announce } from "./announce.js";

const DIALOGS = {
  "pst-primary-sidebar-modal": "Chapters",
  "pst-secondary-sidebar-modal": "Contents of this page",
};
/** The theme takes the focus from these as they are pressed, to be rid of their tooltips. */
const BLURRED = ".theme-switch-button, .search-button, .primary-toggle, .secondary-toggle";

export function mendTheme() {
  for (const [id, name] of Object.entries(DIALOGS))
    document.getElementById(id)?.setAttribute("aria-label", name);
  for (const button of document.querySelectorAll(BLURRED)) Object.assign(button, { blur() {} });
  // An icon is a letter of a font, which would be taken for the name of its button.
  for (const icon of document.querySelectorAll(".fa-solid, .fas, .fab")) icon.ariaHidden = "true";
  nameFolds();
  followSidebar();
  document.querySelector(".theme-switch-button")?.addEventListener("click", () => announce(mode));
  for (const button of document.querySelectorAll(".copybtn")) {
    const outcome = () => (button.classList.contains("success") ? "Copied." : "");
    button.addEventListener("click", () => announce(outcome));
  }
}

const mode = () => `Colour mode: ${document.documentElement.dataset.mode}.`;

/** Each would be called "Toggle hidden content", whatever it opens and whatever it reads. */
function nameFolds() {
  for (const button of document.querySelectorAll(".admonition-title > .toggle-button")) {
    const title = /** @type {HTMLElement} */ (button.parentElement);
    title.id ||= `title-of-${button.id}`;
    button.removeAttribute("aria-label");
    button.setAttribute("aria-labelledby", title.id);
  }
  for (const summary of document.querySelectorAll(".cell details.hide > summary"))
    summary.ariaLabel = null;
}

/** In a wide window the button folds the sidebar away. In a narrow one it opens a dialog. */
function followSidebar() {
  const button = document.querySelector(".primary-toggle");
  const sidebar = document.getElementById("pst-primary-sidebar");
  if (!button || !sidebar) return;
  const wide = matchMedia("(min-width: 992px)");
  const tell = () => {
    const isOpen = !sidebar.classList.contains("pst-sidebar-hidden");
    button.ariaExpanded = wide.matches ? String(isOpen) : null;
    button.ariaHasPopup = wide.matches ? null : "dialog";
  };
  new MutationObserver(tell).observe(sidebar, { attributeFilter: ["class"] });
  wide.addEventListener("change", tell);
  tell();
}
