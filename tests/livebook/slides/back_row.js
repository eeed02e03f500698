// Turn through every slide with all that it reveals, and say what the back row could not read.
async () => {
  const stage = document.querySelector(".slide");
  const bar = document.querySelector(".slides nav");
  const frame = () => new Promise(requestAnimationFrame);
  const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key }));
  const place = () => bar.querySelector("[role=status]").firstChild.data;
  const shown = (selector) => [...stage.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const size = (element) => parseFloat(getComputedStyle(element).fontSize);
  const slides = [];

  async function look() {
    stage.scrollHeight; // a layout, which asks for any new font
    if (document.fonts.status !== "loaded") await document.fonts.ready.then(frame);
    const isFigure = stage.dataset.kind === "figure";
    if (isFigure) {
      while (!stage.querySelector(".live-stage")) await frame();
      await frame().then(frame).then(frame); // it redraws to fit
    }
    const { right, bottom } = stage.getBoundingClientRect();
    const cut = shown("div.math, pre, .slide-line, p, .pst-scrollable-table-container, output")
      .filter((e) => e.clientWidth && e.scrollWidth > e.clientWidth + 1)
      .concat(shown("output").filter((e) => e.scrollHeight > e.clientHeight + 1))
      .concat(shown("table, figcaption, .live-footer, .live-legend, .live-control").filter((e) => {
        const box = e.getBoundingClientRect();
        return box.right > right || box.bottom > bottom + 1;
      }));
    if (stage.scrollHeight > stage.clientHeight + 1) cut.push(stage);
    const slide = slides.at(-1);
    slide.cut.push(...cut.map((e) => `${place()}: ${e.className || e.tagName}`));
    const texts = isFigure ? shown("live-figure") : shown("h2, p, li, pre, td");
    slide.text = Math.min(slide.text, ...texts.map(size));
    slide.formula = Math.min(slide.formula, ...shown("div.math > .katex-display > .katex").map(size));
  }

  /** Look at each screen of this slide, and stay on the last. */
  async function through() {
    for (await look(); !/^\d+ \/ \d+(, part (\d+) of \2)?$/.test(place()); await look()) {
      stage.scrollTop = stage.scrollHeight;
      press("PageDown");
    }
  }

  for (press("Home"); slides.at(-1)?.id !== location.hash.slice(1); press("PageDown")) {
    const id = location.hash.slice(1);
    slides.push({ id, kind: stage.dataset.kind, cut: [], text: 999, formula: 999 });
    await through();
    if (bar.querySelector("button[title=R]:not([hidden])")) {
      press("r");
      await through();
    }
    stage.scrollTop = stage.scrollHeight;
  }
  return slides;
};
