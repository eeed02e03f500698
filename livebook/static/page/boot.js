// A classic script, because a page opened from a file may load no module and start no worker.
(() => {
  /** @param {string} reason */
  function keepStills(reason) {
    for (const figure of document.querySelectorAll("live-figure")) {
      figure.setAttribute("data-state", "error");
      const status = figure.querySelector(".live-status");
      status?.setAttribute("aria-live", "off"); // or a screen reader says it once for each figure
      status?.replaceChildren(reason);
    }
  }

  try {
    localStorage.getItem("mode");
  } catch {
    // The theme's buttons die if storage is blocked, so lend them some that lasts for this visit.
    const items = new Map();
    const [getItem, setItem, removeItem] = [items.get, items.set, items.delete].map((f) =>
      f.bind(items),
    );
    Object.defineProperty(window, "localStorage", { value: { getItem, setItem, removeItem } });
  }

  if (location.protocol === "file:") {
    keepStills(
      "This is a still, because the page was opened as a file. " +
        "Run “python -m http.server” in the book’s folder and open the address it prints.",
    );
    return;
  }
  import("./main.js").catch(() =>
    keepStills("The page’s scripts could not be loaded. Check your connection and reload."),
  );
})();
