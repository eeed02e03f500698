// All of a reader's saved work as one file, and back. docs/web-work.md gives the format.

import { answers, isAnswer, merged, store } from "./answers.js";
import { book, root } from "../page/book.js";
import { button } from "../page/dom.js";
import { hasPassed, setAside } from "./history.js";
import { fileButton, jsonText, notify, saveText } from "../page/notice.js";
import { announceChange, isEdit, isLasting, keyOf, read, sameCell, write } from "./storage.js";

const [FORMAT, VERSION] = ["livebook-work", 1];
/** Twice what a browser will store. */
const MEGABYTES = 10;

/**
 * The text of the file, or nothing if there is no work.
 * @param {import("./edits.js").Edits} edits  this page's, which may not all be stored
 */
export function exported(edits) {
  const lists = Object.keys(book.chapters)
    .map((name) => [name, name === book.name ? edits.all : read(keyOf(root, name))])
    .filter(([, list]) => list.length);
  const given = answers().size ? { answers: Object.fromEntries(answers()) } : undefined;
  const file = { format: FORMAT, version: VERSION, pages: Object.fromEntries(lists), ...given };
  return lists.length || given ? jsonText(file) : undefined;
}

/**
 * @param {string} name
 * @param {import("./edits.js").Edits} edits
 * @param {(text: string) => void} done
 */
export function exportButton(name, edits, done) {
  return button(name, () => {
    const text = exported(edits);
    if (!text) return notify("There is nothing to export: you have no edits or answers.");
    saveText("my-work.json", text);
    done(text);
    notify("Exported all your work as my-work.json.", true);
  });
}

export function importButton() {
  return fileButton("Import work", MEGABYTES, (content, name) => {
    const file = parse(content);
    const fault = faultOf(file);
    return fault ? `${name} ${fault}. Nothing was changed.` : merge(file, name);
  });
}

/** @param {Uint8Array} content */
function parse(content) {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(content));
  } catch {
    return undefined;
  }
}

/** @param {any} file */
function faultOf(file) {
  if (file === undefined) return "is damaged, or was not made by “Export my work”";
  if (file?.format !== FORMAT) return "was not made by “Export my work”";
  if (file.version !== VERSION) return "is in a format that this edition of the book cannot read";
  if (file.pages?.constructor !== Object) return "is damaged";
  for (const [name, edits] of Object.entries(file.pages)) {
    if (!Array.isArray(edits) || !edits.every(isEdit)) return "is damaged";
    if (!Object.hasOwn(book.chapters, name))
      return `has work on a page that this book lacks, ${name.slice(0, 80)}`;
    if (edits.length > 1000) return "has more than 1,000 edits to one page";
  }
  const { answers: given = {} } = file;
  if (given?.constructor !== Object || !Object.entries(given).every(isAnswer)) return "is damaged";
  return Object.keys(given).length > 5000 ? "has more than 5,000 answers" : "";
}

/**
 * Add work to what is here: all of it, or none.
 * @param {{pages: Record<string, Edit[]>, answers?: Record<string, Answer>}} work
 * @param {string} file
 */
function merge({ pages, answers: given = {} }, file) {
  const { lists, added, differing } = withEdits(pages, file);
  const fresh = withAnswers(given);
  /** @type {[string, Edit[]][]} */
  const before = lists.map(([key]) => [key, read(key)]);
  const full = "This browser has no room for that work. Nothing was changed.";
  if (!write(lists)) return full;
  if (!store(fresh)) {
    write(before);
    return full;
  }
  announceChange();
  dispatchEvent(new Event("live-imported"));
  const news = [added && count(added, "edit"), fresh.length && count(fresh.length, "answer")];
  return [
    added || fresh.length
      ? `Imported ${news.filter(Boolean).join(" and ")}.`
      : "All of that work is here already.",
    differing.size &&
      `Where a cell already had your code, it stays, and the other version is kept under it: see ${[...differing].join(", ")}.`,
    !isLasting() &&
      "This browser blocks storage, so the work lasts only until you leave this page.",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * The answers that an import changes.
 * @param {Record<string, Answer>} given
 * @returns {[string, Answer][]}
 */
function withAnswers(given) {
  return Object.entries(given).flatMap(([name, answer]) => {
    const [here, both] = [answers().get(name), merged(answers().get(name), answer)];
    return JSON.stringify(both) === JSON.stringify(here) ? [] : [[name, both]];
  });
}

/**
 * Each page's edits after an import. One that differs from a cell's own goes into its history.
 * @param {Record<string, Edit[]>} pages
 * @param {string} file
 */
function withEdits(pages, file) {
  let added = 0;
  const differing = new Set();
  /** @type {[string, Edit[]][]} */
  const lists = Object.entries(pages).map(([name, incoming]) => {
    const key = keyOf(root, name);
    const edits = structuredClone(read(key));
    for (const edit of incoming) {
      const rivals = edits.filter((other) => sameCell(other, edit));
      const same = rivals.filter((other) => other.edited === edit.edited);
      for (const other of hasPassed(edit) ? same : []) other.passed = edit.passed;
      const vacant = !edit.spare && rivals.every((other) => other.spare);
      if (same.length && !vacant) continue;
      const version = setAside(edit, "import", Boolean(edit.folded));
      edits.push(vacant ? edit : { ...version, kept: version.kept && { ...version.kept, file } });
      if (edit.folded) continue;
      if (!vacant) differing.add(name.split("/").pop());
      added += 1;
    }
    return [key, edits];
  });
  return { lists, added, differing };
}

/** @type {(n: number, thing: string) => string} */
const count = (n, thing) => `${n} ${thing}${n === 1 ? "" : "s"}`;
