// Whatever scrolls by itself is a stop for Tab, so that the arrow keys can scroll it. The theme
// does this only for code and tables, and misses those that a reader unfolds.

const SCROLLERS =
  "div.math, pre, .pst-scrollable-table-container, .question-options label > span, output";
/** On a phone a paragraph scrolls, if it holds a formula that no line can. */
const WITH_FORMULA = "p:has(span.math)";

const resized = new ResizeObserver((entries) => update(entries.map(({ target }) => target)));
// A formula is wider or narrower once its font has come, and its box is not.
document.fonts.addEventListener("loadingdone", () => update(candidates(document)));

/** @param {ParentNode} root */
const candidates = (root) => [...root.querySelectorAll(`${SCROLLERS}, ${WITH_FORMULA}`)];

/** @param {ParentNode} root */
export function giveTabStops(root) {
  for (const element of candidates(root)) resized.observe(element);
}

/** @param {Element[]} elements */
function update(elements) {
  const scrolling = elements.map(scrolls); // all are measured before any is changed
  elements.forEach((element, index) => {
    if (scrolling[index]) element.setAttribute("tabindex", "0");
    else if (element.getAttribute("tabindex") === "0" && element !== document.activeElement)
      element.removeAttribute("tabindex");
  });
}

/** @param {Element} element */
function scrolls(element) {
  // To measure what is folded away would be to lay it out.
  if (element.closest("details:not([open])")) return false;
  const style = () => getComputedStyle(element);
  return (
    (element.scrollWidth > element.clientWidth + 1 && style().overflowX === "auto") ||
    (element.scrollHeight > element.clientHeight + 1 && style().overflowY === "auto")
  );
}
