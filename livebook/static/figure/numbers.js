// Rounding, limiting, decoding and printing numbers.

import * as d3 from "d3-array";

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * Round to the power of ten that cuts `span` into between `parts` and ten times as many pieces.
 * @param {number} value
 * @param {number} span
 * @param {number} parts
 */
export function roundWithin(value, span, parts) {
  const unit = 10 ** Math.floor(Math.log10(span / parts));
  return unit > 0 ? Number((Math.round(value / unit) * unit).toPrecision(12)) : value;
}

/**
 * Six digits at most, a true minus sign, and a power of ten where zeros would be many.
 * @param {number} value
 * @returns {string}
 */
export function format(value) {
  const size = Math.abs(value);
  if (size === 0 || (size >= 1e-3 && size < 1e5)) {
    return String(Number(value.toPrecision(6))).replace("-", "−");
  }
  const [digits, exponent] = value.toExponential(5).split("e").map(Number);
  const raised = [...String(exponent)].map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻").join("");
  return `${digits === 1 ? "" : `${format(digits)}×`}10${raised}`;
}

/**
 * A number in decimal notation, or NaN. `Number` would also take "", "0x2" and "Infinity".
 * @param {string} text
 */
export function decimal(text) {
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : NaN;
}

/**
 * A number as a reader types it, or NaN. "0,5" is a half, but "1,000" could be 1 or 1000.
 * @param {string} text
 */
export function parse(text) {
  // An input method gives digits of full width.
  const plain = text
    .replace(/[！-～]/g, (sign) => sign.normalize("NFKC"))
    .trim()
    .replaceAll("−", "-");
  return /^[-+]?[1-9]\d{0,2},\d{3}$/.test(plain) ? NaN : decimal(plain.replace(",", "."));
}

/** @param {Packed} array */
export function unpack(array) {
  if ("unit" in array) return d3.cumsum(array.steps).map((count) => count * array.unit);
  if ("digits" in array) {
    const first = 10 ** (array.digits - 1);
    return d3.cumsum(array.steps).map((place) => {
      const power = Math.floor(place / (9 * first));
      return (1 + place / first - 9 * power) * 10 ** power;
    });
  }
  const text = atob(array.float64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Float64Array(bytes.buffer);
}
