// Which of a long list of values to show, and where its extremes are.

/**
 * `about` so many places in a list, evenly spread, with both its ends. A list not much longer is whole.
 * @param {number} length
 * @param {number} about
 */
export function spread(length, about) {
  const count = length <= about + 10 ? length : about;
  return Array.from({ length: count }, (_, i) => Math.round((i * (length - 1)) / (count - 1 || 1)));
}

/**
 * The places of the least and of the greatest value, each with all that tie with it.
 * @param {number[]} values
 */
export function extremes(values) {
  return [Math.min, Math.max].map((end) => {
    const best = values.reduce((a, b) => end(a, b));
    return values.flatMap((value, i) => (value === best ? [i] : []));
  });
}

/**
 * The peaks and troughs of a curve, unless there are more than `most`.
 * @param {number[]} values
 * @param {number} most
 */
export function turns(values, most) {
  const found = [];
  let [since, rising] = [0, 0]; // where the present level began, and how the curve came to it
  for (let i = 1; i < values.length; i++) {
    if (values[i] === values[since]) continue;
    const now = values[i] > values[since] ? 1 : -1;
    if (now === -rising) found.push(Math.floor((since + i - 1) / 2));
    [since, rising] = [i, now];
  }
  return found.length <= most ? found : [];
}

/** @param {number[][]} lists */
export function merged(...lists) {
  return [...new Set(lists.flat())].sort((a, b) => a - b);
}
