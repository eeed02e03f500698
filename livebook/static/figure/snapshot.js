// A picture as a PNG file: its fields, drawings and text, each painted where the page has it.

import { html, saveFile } from "../page/dom.js";

const MARGIN = 12;
/** The file's pixels to one of the page's. */
const SHARPNESS = 3;
/** What an SVG takes from the page's style sheets, which an image of it cannot see. */
const INHERITED = ["fill", "stroke", "stroke-linejoin", "font-family", "font-size"];

/** @typedef {(pen: CanvasRenderingContext2D) => void} Layer */

/**
 * @param {HTMLElement} picture
 * @param {string} name
 */
export async function saveImage(picture, name) {
  // All is measured before the first wait, in which the page may scroll.
  const { x, y, width, height } = picture.getBoundingClientRect();
  const layers = await Promise.all([
    ...[...picture.querySelectorAll("canvas")].map(field),
    ...[...picture.querySelectorAll("svg:not(svg svg)")].map(drawing),
    ...[...picture.querySelectorAll(".live-title, .live-legend span")].map(text),
  ]);
  const [across, down] = [width, height].map((side) => Math.ceil(SHARPNESS * (side + 2 * MARGIN)));
  const canvas = new OffscreenCanvas(across, down);
  const pen = /** @type {any} */ (canvas.getContext("2d"));
  pen.fillStyle = getComputedStyle(picture).getPropertyValue("--live-paper");
  pen.fillRect(0, 0, across, down);
  for (const layer of layers) {
    pen.save();
    pen.scale(SHARPNESS, SHARPNESS);
    pen.translate(MARGIN - x, MARGIN - y);
    layer(pen);
    pen.restore();
  }
  saveFile(name, await canvas.convertToBlob());
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {Layer}
 */
function field(canvas) {
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const area = (canvas.parentElement ?? canvas).getBoundingClientRect();
  const [across, down = across] = canvas.style.scale.split(" ").map(Number);
  return (pen) => {
    if (!canvas.width || !canvas.height) return;
    pen.beginPath();
    pen.rect(area.x, area.y, area.width, area.height);
    pen.clip();
    pen.translate(x + width / 2, y + height / 2);
    pen.scale(across, down);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(canvas, -width / 2, -height / 2, width, height);
  };
}

/**
 * @param {Element} original
 * @returns {Promise<Layer>}
 */
async function drawing(original) {
  const { x, y, width, height } = original.getBoundingClientRect();
  const copy = /** @type {SVGElement} */ (original.cloneNode(true));
  const parts = [original, ...original.querySelectorAll("*")].map((part) => getComputedStyle(part));
  [copy, ...copy.querySelectorAll("*")].forEach((part, index) => {
    const rules = INHERITED.map((name) => `${name}: ${parts[index].getPropertyValue(name)}`);
    part.setAttribute("style", rules.join(";"));
  });
  const markup = new XMLSerializer().serializeToString(copy);
  const image = html("img", { src: `data:image/svg+xml,${encodeURIComponent(markup)}` });
  await image.decode();
  return (pen) => pen.drawImage(image, x, y, width, height);
}

/**
 * Word by word, so that lines break where they do on the page.
 * @param {Element} element  one that holds nothing but text
 * @returns {Layer}
 */
function text(element) {
  const { fontWeight, fontSize, fontFamily, color } = getComputedStyle(element);
  const words = [...element.textContent.matchAll(/\S+/g)].map(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(element.childNodes[0], index);
    range.setEnd(element.childNodes[0], index + word.length);
    return { word, box: range.getClientRects()[0] };
  });
  return (pen) => {
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    pen.fillStyle = color;
    pen.textBaseline = "middle";
    for (const { word, box } of words) pen.fillText(word, box.x, box.y + box.height / 2);
  };
}
