// The reader's edits to one page. A text that leaves an editor goes into its cell's history.

import { extended, hasPassed, isReplaced, setAside } from "./history.js";
import { announceChange, isLasting, isSolved, keyOf, read, sameCell, write } from "./storage.js";

export class Edits {
  #key;
  /** What each cell is known by: today's identity first, then those of earlier editions. */
  #identities;
  /** @type {Map<number, string | undefined>} the stored text that this tab last had for each cell */
  #seen = new Map();
  /** @type {Map<number, string | undefined>} its last whole text: as it arrived, or as it was run */
  #whole = new Map();
  /** @type {Map<Source, Edit[]>} a cell's edit and history, if the browser had no room for them */
  #unsaved = new Map();

  /** @param {Page} page */
  constructor({ root, name, cells }) {
    this.#key = keyOf(root, name);
    this.#identities = new Map(cells.map((cell) => [cell.index, identities(cell, cells)]));
  }

  /** All of them, stored or not. */
  get all() {
    const cells = [...this.#unsaved.keys()];
    const others = read(this.#key).filter((edit) => !cells.some((c) => this.#belongs(edit, c)));
    return [...cells.flatMap((cell) => this.#entries(cell)), ...others];
  }

  /** Edits to cells that this edition does not have. */
  get orphans() {
    const known = [...this.#identities.values()].flat();
    return this.all.filter((edit) => !known.some((identity) => sameCell(edit, identity)));
  }

  /**
   * Why some work will not outlast the visit, if that is so.
   * @param {Source} [cell]  by default, any
   * @returns {"blocked" | "full" | undefined}
   */
  trouble(cell) {
    if (!isLasting()) return (cell ? this.#entries(cell) : this.all).length ? "blocked" : undefined;
    return (cell ? this.#unsaved.has(cell) : this.#unsaved.size) ? "full" : undefined;
  }

  /**
   * The text to show in a cell, if it is not the book's. The next `save` may replace it.
   * @param {Source} cell
   */
  saved(cell) {
    const edited = inUse(this.#entries(cell))?.edited;
    if (!this.#unsaved.has(cell) && edited !== this.#seen.get(cell.index)) {
      this.#seen.set(cell.index, edited);
      this.#whole.set(cell.index, edited);
    }
    return edited;
  }

  /**
   * A cell's history, without the text that it shows.
   * @param {Source} cell
   */
  versions(cell) {
    const entries = this.#entries(cell);
    const shown = inUse(entries)?.edited ?? cell.source;
    return entries.filter((edit) => edit.edited !== shown);
  }

  /** @param {Source} cell */
  solved(cell) {
    return this.#entries(cell).some(isSolved);
  }

  /**
   * @param {Source} cell
   * @param {string} edited
   * @param {"reset" | "swap"} [act]  if it was not typed
   */
  save(cell, edited, act) {
    const [identity, entries] = [this.#known(cell)[0], this.#entries(cell)];
    const [stored, seen] = [inUse(this.#stored(cell)), this.#seen.get(cell.index)];
    const before = this.#unsaved.has(cell) ? inUse(entries)?.edited : seen;
    let { passed } = inUse(entries) ?? {};
    let versions = entries.filter((edit) => edit.spare);
    if (stored && stored.edited !== seen)
      versions = extended(versions, setAside(stored, "tab", false));
    if (before !== undefined && before !== edited) {
      const old = { ...identity, edited: before, passed };
      const whole = before === this.#whole.get(cell.index) || hasPassed(old);
      const why = act ?? (isReplaced(before, edited) ? "replaced" : whole && "edit");
      if (why) versions = extended(versions, setAside(old, why, true));
    }
    const twin = versions.find((version) => version.edited === edited);
    versions = versions.map((version) => (version === twin ? { ...twin, folded: true } : version));
    passed = twin?.passed ?? passed;
    if (act) this.#whole.set(cell.index, edited);
    this.#put(
      cell,
      edited === cell.source ? versions : [...versions, { ...identity, edited, passed }],
    );
  }

  /**
   * Note that the cell is being run as it stands.
   * @param {Source} cell
   */
  ran(cell) {
    if (!this.#unsaved.has(cell)) this.#whole.set(cell.index, this.#seen.get(cell.index));
  }

  /**
   * Note what the check said of `code`, which the reader may have changed since.
   * @param {Source} cell  an exercise's answer
   * @param {string} code
   * @param {boolean} right
   */
  record(cell, code, right) {
    const passed = right ? { exercise: cell.exercise ?? "", code } : undefined;
    const told = (/** @type {Edit} */ edit) =>
      edit.spare ? edit.edited === code : right || edit.passed?.code === code;
    this.#change((old) => [this.#belongs(old, cell) && told(old) ? { ...old, passed } : old]);
  }

  /**
   * Fold a version away among the earlier ones.
   * @param {Edit} edit
   */
  discard(edit) {
    this.#change((old) => [sameEdit(old, edit) ? setAside(old, "discard", true) : old]);
  }

  /** @param {Edit[]} versions  earlier ones, to delete for good */
  forget(versions) {
    this.#change((old) => (old.spare && versions.some((v) => sameEdit(old, v)) ? [] : [old]));
  }

  /**
   * @param {Source} cell
   * @param {Edit[]} entries
   */
  #put(cell, entries) {
    if (this.#store(cell, entries)) this.#unsaved.delete(cell);
    else {
      this.#unsaved.set(cell, entries);
      this.#restoreWhole(cell);
    }
    announceChange();
  }

  /**
   * @param {Source} cell
   * @param {Edit[]} entries
   */
  #store(cell, entries) {
    const others = read(this.#key).filter((edit) => !this.#belongs(edit, cell));
    const written = write([[this.#key, [...others, ...entries]]]);
    if (written) this.#seen.set(cell.index, inUse(entries)?.edited);
    return written;
  }

  /**
   * Storage is full, and what it holds may stop in the middle of a line. That changes places with
   * the last whole text, which takes no more room.
   * @param {Source} cell
   */
  #restoreWhole(cell) {
    const stored = this.#stored(cell);
    const cut = inUse(stored);
    const whole = stored.find(({ edited }) => edited === this.#whole.get(cell.index));
    if (!cut || !whole || cut.edited === whole.edited) return;
    if (cut.edited !== this.#seen.get(cell.index)) return; // it is another tab's
    const restored = { ...whole, spare: undefined, folded: undefined, kept: undefined };
    const rest = stored.filter(({ edited }) => edited !== cut.edited && edited !== whole.edited);
    this.#store(cell, [...rest, setAside(cut, "full", false), restored]);
  }

  /** @param {(old: Edit) => Edit[]} replace */
  #change(replace) {
    write([[this.#key, read(this.#key).flatMap(replace)]]);
    for (const [cell, entries] of this.#unsaved) this.#unsaved.set(cell, entries.flatMap(replace));
    announceChange();
  }

  /** @param {Source} cell */
  #known(cell) {
    return this.#identities.get(cell.index) ?? [];
  }

  /** @type {(edit: Edit, cell: Source) => boolean} */
  #belongs = (edit, cell) => this.#known(cell).some((identity) => sameCell(edit, identity));

  /** @param {Source} cell */
  #stored(cell) {
    return read(this.#key).filter((edit) => this.#belongs(edit, cell));
  }

  /**
   * A cell's edit and its history.
   * @param {Source} cell
   */
  #entries(cell) {
    const [stored, unsaved] = [this.#stored(cell), this.#unsaved.get(cell)];
    if (!unsaved) return stored;
    const isNew = (/** @type {Edit} */ edit) =>
      !unsaved.some(({ edited }) => edited === edit.edited);
    const arrived = stored.filter((edit) => edit.spare && edit.kept?.why !== "full" && isNew(edit));
    return [...arrived, ...unsaved];
  }
}

/** @type {(entries: Edit[]) => Edit | undefined} */
const inUse = (entries) => entries.find((edit) => !edit.spare);

/** @type {(a: Edit, b: Edit) => boolean} */
const sameEdit = (a, b) => sameCell(a, b) && a.edited === b.edited;

/**
 * A cell is known by its text, since its place changes when others are inserted.
 * @param {Source} cell
 * @param {Source[]} cells
 * @returns {Identity[]}
 */
function identities(cell, cells) {
  const texts = (/** @type {Source} */ { source, formerly = [] }) => [source, ...formerly];
  /** @type {(original: string, has: (other: Source) => boolean) => Identity} */
  const among = (original, has) => {
    const twins = cells.filter(has);
    return { original, nth: twins.indexOf(cell), of: twins.length };
  };
  return [
    among(cell.source, (other) => other.source === cell.source),
    ...texts(cell).map((text) => among(text, (other) => texts(other).includes(text))),
  ];
}
