// The words by which the book can be found.

/**
 * From American spelling to the book's.
 * @type {[RegExp, string][]}
 */
const BRITISH = [
  [/(?<=..[iy])z/, "s"],
  [/(?<=...)or(?=$|s|ed|ing|hood|al|ite)/, "our"],
  [/(?<=..[tb])er(?=s?$)/, "re"],
  [/(?<=..t)er(?=ed|ing)/, "r"],
  [/(?<=..[ae])l(?=ed|ing)/, "ll"],
];

/** @param {string} text */
export const plain = (text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ς", "σ");

/**
 * A word as Pagefind compares it, without case, accents or punctuation.
 * @param {string} word
 */
export const keyOf = (word) => plain(word).replace(/[^\p{L}\p{N}_]/gu, "");

export class Vocabulary {
  /**
   * The book's usual spelling of each key, the commonest words first.
   * @type {Map<string, string>}
   */
  spellings = new Map();

  /** @param {string[]} words  the commonest first */
  constructor(words) {
    for (const word of words) {
      const key = keyOf(word);
      if (!this.spellings.has(key)) this.spellings.set(key, word);
    }
  }

  /**
   * The book's word that this is, or else its commonest word that starts so.
   * @param {string} word
   */
  completion(word) {
    const start = keyOf(word);
    if (this.spellings.has(start)) return this.spellings.get(start);
    for (const [key, spelling] of this.spellings) if (key.startsWith(start)) return spelling;
  }

  /**
   * The book's word, if this is its American spelling, or the start of that.
   * @param {string} word
   */
  british(word) {
    const key = keyOf(word);
    return BRITISH.filter(([american]) => american.test(key))
      .map(([american, british]) => this.completion(key.replace(american, british)))
      .find((found) => found && /^\p{L}+$/u.test(found));
  }
}
