// What to search for. Given a word that it lacks, Pagefind answers for a shorter one, "plan" for
// "Plancharel", and does not say so. It is therefore given only what the vocabulary has.

/**
 * @typedef {import("./vocabulary.js").Vocabulary} Vocabulary
 *
 * @typedef {object} Reading  of a query, or of one of its words
 * @property {string[]} lacking  the words, as typed, that are not in the book
 * @property {string[]} meant  what it may stand for, the likeliest first
 * @property {string} [terms]  for Pagefind, if the likeliest is likely enough to search for
 */

const OFFERS = 3;
/** From the first letter or digit to the last, less the "'s" of "Mercer's". */
const CORE = /[\p{L}\p{N}_](?:.*?[\p{L}\p{M}\p{N}_])??(?=(?:['’]s)?[^\p{L}\p{M}\p{N}_]*$)/u;
/** A phone's keyboard curls the quotes. */
const PHRASE = /^["“”„].+["“”]$/;

/**
 * @param {string} query
 * @param {Vocabulary} vocabulary
 * @returns {Promise<Reading>}
 */
export async function read(query, vocabulary) {
  const reading = await readEach(query.split(/(\s+)/), vocabulary, readWord);
  if (reading.terms && PHRASE.test(query)) reading.terms = `"${reading.terms}"`;
  return reading;
}

/**
 * @param {string[]} pieces  words, and what stands between them
 * @param {Vocabulary} vocabulary
 * @param {typeof readWord} reader
 * @returns {Promise<Reading>}
 */
async function readEach(pieces, vocabulary, reader) {
  /** @type {Reading[]} */
  const readings = [];
  for (const piece of pieces) {
    const core = piece.match(CORE)?.[0] ?? "";
    const reading = /[\p{L}\p{N}]/u.test(core)
      ? await reader(core, vocabulary)
      : { lacking: [], meant: [core], terms: "" };
    const meant = reading.meant.map((word) => piece.replace(core, () => word));
    readings.push({ ...reading, meant });
    if (!meant.length) break; // nothing can be found, and each guess takes time
  }
  const likeliest = readings.map(({ meant }) => meant[0]);
  const rivals = readings.flatMap(({ meant }, place) =>
    meant.slice(1).map((word) => likeliest.with(place, word).join("")),
  );
  const terms = readings.map((reading) => reading.terms);
  return {
    lacking: [...new Set(readings.flatMap(({ lacking }) => lacking))],
    meant: readings.every(({ meant }) => meant.length)
      ? [likeliest.join(""), ...rivals].slice(0, OFFERS)
      : [],
    terms: terms.includes(undefined) ? undefined : terms.filter(Boolean).join(" "),
  };
}

/**
 * A word, or a compound such as "Cauchy-Schwartz" or "kl.fourier_tset".
 * @param {string} word
 * @param {Vocabulary} vocabulary
 * @returns {Promise<Reading>}
 */
async function readWord(word, vocabulary) {
  const whole = await readWhole(word, vocabulary);
  const pieces = word.split(/([-‐-—_./]+)/);
  const isCompound = pieces.length > 1 && pieces.every((p, i) => i % 2 || /^\p{L}{2,}$/u.test(p));
  if (whole.terms || !isCompound) return whole;
  const parts = await readEach(pieces, vocabulary, readWhole);
  if (!parts.terms) return whole.meant.length ? whole : parts;
  return vocabulary.completion(parts.meant[0])
    ? { ...parts, terms: termOf(parts.meant[0]) }
    : parts;
}

/** @type {typeof readWord} */
async function readWhole(word, vocabulary) {
  const british = vocabulary.british(word);
  if (vocabulary.completion(word)) {
    // Code and the titles of papers have some American spellings, and the prose has none.
    return { lacking: [], meant: british ? [word, british] : [word], terms: termOf(word) };
  }
  if (british) return { lacking: [word], meant: [british], terms: termOf(british) };
  const { guess } = await import("./spelling.js");
  const { words, sure } = guess(word, vocabulary);
  return { lacking: [word], meant: words, terms: sure ? termOf(words[0]) : undefined };
}

/**
 * It keeps its accents, which Pagefind prefers to match.
 * @param {string} word
 */
const termOf = (word) => word.replace(/[^\p{L}\p{M}\p{N}_]/gu, "");
