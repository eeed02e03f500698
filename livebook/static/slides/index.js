// The ways into a chapter's slides: "Present", a figure's "Full screen", and ?present in the address.

import { Deck, placeOf } from "./deck.js";
import { button, part } from "../page/dom.js";
import { findSlides, outline } from "./slides.js";

const article = part(document, "article.bd-article");

/** @param {(slides: import("./slides.js").Slide[]) => number} start */
function present(start) {
  const slides = findSlides(article);
  const place = Math.max(start(slides), 0);
  const deck = new Deck(slides, article);
  deck.show(place);
  return deck;
}

/** @param {import("./slides.js").Slide[]} slides */
const inView = (slides) =>
  slides.findLastIndex(({ source }) => source.getBoundingClientRect().top < innerHeight / 4);

if (outline.length) {
  const open = button("Present", () => present(inView), { class: "live-button slides-open" });
  part(document, ".article-header-buttons").prepend(open);
  for (const figure of article.querySelectorAll("live-figure")) {
    const fill = () => present((all) => all.findIndex(({ source }) => source === figure)).reveal();
    const enlarge = button("", fill, { class: "live-button slides-fill", title: "Full screen" });
    enlarge.ariaLabel = "Full screen";
    figure.querySelector(".live-footer")?.append(enlarge);
  }
  const query = new URLSearchParams(location.search);
  const figure = query.get("figure")?.replaceAll("_", "-");
  const named =
    figure && (document.getElementById(`figure-${figure}`) ? `figure-${figure}` : figure);
  if (query.has("present")) present((slides) => placeOf(slides, location.hash || `#${named}`));
}
