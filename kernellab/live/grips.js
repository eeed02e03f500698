// The front end of `Grips` in editors.py: a button on each point, over the picture.

/**
 * @typedef {[number, number]} Pair
 * @typedef {{low: number, high: number, log: boolean}} Axis
 * @typedef {object} State
 * @property {boolean} ready
 * @property {{label: string, x: Pair, y: Pair, count: Pair}} control
 * @property {{x: Axis, y: Axis, box: number[]} | null} area
 * @property {Pair[]} points
 * @property {number} chosen
 * @property {boolean} adding
 * @typedef {object} Model
 * @property {<K extends keyof State>(key: K) => State[K]} get
 * @property {<K extends keyof State>(key: K, value: State[K]) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: () => void) => void} on
 */

/** @type {Record<string, Pair | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(axis: Axis, value: number) => number} */
function toShare({ low, high, log }, value) {
  const share = log ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
  return Math.min(Math.max(share, 0), 1);
}

/**
 * The value at a share of an axis, rounded to well under a pixel and held within a range.
 * @type {(axis: Axis, share: number, range: Pair) => number}
 */
function toValue({ low, high, log }, share, [least, most]) {
  const value = log ? low * (high / low) ** share : low + share * (high - low);
  const unit = 10 ** Math.floor(Math.log10(Math.abs(log ? value : high - low) / 500));
  const round = Number((Math.round(value / unit) * unit).toPrecision(15));
  return Math.min(Math.max(round, least), most);
}

/** @param {{model: Model, el: HTMLElement}} view */
function render({ model, el }) {
  const { label, x: across, y: up, count } = model.get("control");
  const panel = el.appendChild(document.createElement("div"));
  el.classList.add("kernellab-grips");
  el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take the arrow keys

  /** @type {(points: Pair[], chosen: number) => void} */
  function send(points, chosen) {
    model.set("chosen", Math.max(chosen, 0));
    model.set("points", points);
    model.save_changes();
  }

  /**
   * Put a point, new if its index is, at a place on the screen.
   * @type {(index: number, left: number, top: number, side?: number) => void}
   */
  function move(index, left, top, side) {
    const [area, box] = [model.get("area"), panel.getBoundingClientRect()];
    const points = [...model.get("points")];
    if (!area || index >= count[1]) return;
    points[index] = [
      side === 1 ? points[index][0] : toValue(area.x, (left - box.left) / box.width, across),
      side === 0 ? points[index][1] : toValue(area.y, (box.bottom - top) / box.height, up),
    ];
    send(points, index);
  }

  /** @param {number} index */
  function remove(index) {
    const others = model.get("points").filter((_, other) => other !== index);
    if (others.length >= count[0]) send(others, Math.min(index, others.length - 1));
  }

  /** @param {number} index */
  function grip(index) {
    const button = document.createElement("button");
    const removal = count[0] < count[1] ? " Delete or a double click removes it." : "";
    button.title = `Drag it, or use the arrow keys.${removal}`;
    const centre = () => {
      const { left, top, width, height } = button.getBoundingClientRect();
      return [left + width / 2, top + height / 2];
    };
    /** Where the pointer took hold, from the point's centre. */
    let hold = [0, 0];
    button.onfocus = () => send(model.get("points"), index);
    button.ondblclick = () => remove(index);
    button.onpointerdown = (event) => {
      if (event.button) return;
      hold = [event.clientX - centre()[0], event.clientY - centre()[1]];
      button.setPointerCapture(event.pointerId);
    };
    button.onpointermove = ({ pointerId, clientX, clientY }) => {
      if (button.hasPointerCapture(pointerId)) move(index, clientX - hold[0], clientY - hold[1]);
    };
    button.onkeydown = (event) => {
      const [arrow, stride, [x, y]] = [ARROWS[event.key], event.shiftKey ? 25 : 5, centre()];
      if (arrow) move(index, x + stride * arrow[0], y + stride * arrow[1], arrow[0] ? 0 : 1);
      else if (event.key === "Delete" || event.key === "Backspace") remove(index);
      else return;
      event.preventDefault();
    };
    return button;
  }

  function show() {
    const [area, points] = [model.get("area"), model.get("points")];
    panel.hidden = !area;
    if (!area) return;
    const [left, top, width, height] = area.box.map((share) => `${100 * share}%`);
    Object.assign(panel.style, { left, top, width, height });
    panel.classList.toggle("adding", model.get("adding"));
    while (panel.children.length > points.length) panel.lastChild?.remove();
    while (panel.children.length < points.length) panel.append(grip(panel.children.length));
    panel.querySelectorAll("button").forEach((button, index) => {
      const [x, y] = points[index];
      button.style.left = `${100 * toShare(area.x, x)}%`;
      button.style.top = `${100 - 100 * toShare(area.y, y)}%`;
      button.classList.toggle("chosen", count[0] < count[1] && index === model.get("chosen"));
      button.setAttribute("aria-label", `${label}, point ${index + 1}, at ${x}, ${y}`);
    });
  }

  panel.onclick = ({ target, clientX, clientY }) => {
    if (target === panel) move(model.get("points").length, clientX, clientY);
  };
  for (const key of ["area", "points", "chosen", "adding"]) model.on(`change:${key}`, show);
  show();
}

/** @param {{model: Model}} widget */
function initialize({ model }) {
  model.set("ready", true);
  model.save_changes();
}

export default { initialize, render };
