// The place in the slides. The address names the slide, and the history's entry keeps the rest.

/**
 * @typedef {import("./slides.js").Slide} Slide
 * @typedef {{anchor: string, revealed?: boolean, screen?: number}} Place
 */

export const isPresenting = () => new URLSearchParams(location.search).has("present");

/**
 * Where the slides were, when they were last shown in this entry of the history.
 * @returns {Place | undefined}
 */
export const kept = () => history.state?.slide;

/**
 * @param {Place} place
 * @param {boolean} presenting
 */
export function keep(place, presenting) {
  // The rest of the query may hold a figure's settings.
  const fields = location.search.split(/[?&]/).filter((field) => !/^(present(=.*)?)?$/.test(field));
  const query = [...fields, ...(presenting ? ["present"] : [])].join("&");
  const address = `${location.pathname}${query && `?${query}`}#${place.anchor}`;
  history.replaceState({ ...history.state, slide: place }, "", address);
}

/** @param {Slide} slide */
export const linkTo = ({ anchor }) => new URL(`?present#${anchor}`, location.href).href;

/**
 * The place that the address names, by its anchor or else by its figure.
 * @returns {Place}
 */
export function addressed() {
  const figure = new URLSearchParams(location.search).get("figure")?.replaceAll("_", "-") ?? "";
  const named = document.getElementById(`figure-${figure}`) ? `figure-${figure}` : figure;
  const anchor = location.hash.slice(1) || named;
  return anchor === kept()?.anchor ? { anchor, ...kept() } : { anchor };
}

/**
 * @param {Slide[]} slides
 * @returns {Place}
 */
export function inView(slides) {
  const top = (/** @type {Slide} */ { source }) => source.getBoundingClientRect().top;
  const begun = slides.filter((slide) => top(slide) < innerHeight / 4);
  return { anchor: (begun.find((slide) => top(slide) >= 0) ?? begun.at(-1))?.anchor ?? "" };
}

/**
 * The number of the slide that shows an anchor's element, or else of the last one before it.
 * @param {Slide[]} slides  all in their places in the page
 * @param {string} anchor
 */
export function numberOf(slides, anchor) {
  const target = document.getElementById(anchor);
  const number = slides.findLastIndex(
    ({ source }) =>
      source === target ||
      (target && source.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING),
  );
  return Math.max(number, 0);
}
