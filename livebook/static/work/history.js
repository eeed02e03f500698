// A cell's history: versions of the reader's code that are not in its editor.

/** How many earlier versions a cell keeps, beside those that wait for the reader's choice. */
const KEPT = 10;
/** To lose so many characters at one stroke, or half of them, is to replace a text. */
const MANY = 40;

/** @type {(edit: Edit) => boolean} */
export const hasPassed = (edit) => edit.passed?.code === edit.edited;

/**
 * `edit` as a version. One that is not `folded` is shown until the reader swaps or discards it.
 * @param {Edit} edit
 * @param {Kept["why"]} why
 * @param {boolean} folded
 * @returns {Edit}
 */
export function setAside(edit, why, folded) {
  return {
    ...edit,
    passed: hasPassed(edit) ? edit.passed : undefined,
    spare: true,
    folded: folded || undefined,
    kept: edit.kept ?? { why, when: new Date().toISOString() },
  };
}

/**
 * A history, oldest first, with one more version. Each draft takes the place of the last.
 * @param {Edit[]} versions
 * @param {Edit} added
 */
export function extended(versions, added) {
  const isDraft = (/** @type {Edit} */ edit) => edit.kept?.why === "edit" && !hasPassed(edit);
  const twin = versions.find(({ edited }) => edited === added.edited);
  // A text that is here already keeps the story of where it came from.
  if (twin?.kept && !isDraft(twin))
    added = { ...added, kept: twin.kept, passed: added.passed ?? twin.passed };
  const all = [...versions.filter((v) => v !== twin && !(isDraft(v) && isDraft(added))), added];
  const best = all.findLast(hasPassed);
  const dropped = all.filter((version) => version.folded && version !== best).slice(0, -KEPT);
  return all.filter((version) => !dropped.includes(version));
}

/**
 * Whether one change took so much of a text away that it was no correction.
 * @param {string} before
 * @param {string} after
 */
export function isReplaced(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const lost = before.length - head - tail;
  return lost > 1 && lost >= Math.min(MANY, before.length / 2);
}
