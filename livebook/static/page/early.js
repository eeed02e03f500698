// While the page is still on its way: fetch its frames and scripts, and then, if the address
// leads to a figure, start Python.
if (location.protocol !== "file:") {
  // Asking for modules together saves the round trips in which each would name the next.
  Promise.all([import("./page.js"), import("../figure/frames.js"), import("../python/python.js")])
    .then(async ([{ page, python }, { arrived }]) => {
      await Promise.all([arrived, import("../figure/figure.js")]);
      if (Object.hasOwn(page.frames, location.hash.slice(1))) python.start();
    })
    .catch(() => {}); // boot.js needs the same modules, and tells the reader
}
