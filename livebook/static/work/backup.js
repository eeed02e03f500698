// A file on the reader's own disk that follows their work, in browsers that can write to one.

import { change, take } from "./shelf.js";
import { watch } from "./storage.js";

/** The file is written when the work has been still for this many milliseconds. */
const PAUSE = 500;

/** Sends "change" when `name` does. */
export class Backup extends EventTarget {
  static possible = "showSaveFilePicker" in window;
  /** The name of the file, if the last attempt to write it succeeded. */
  name = "";
  /** @type {FileSystemFileHandle | undefined} */
  #file;
  #timer = 0;
  /** One write at a time, so that the newest is the last. */
  #writing = Promise.resolve();
  #text;

  /** @param {() => string | undefined} text  of all the work, if there is any */
  constructor(text) {
    super();
    this.#text = text;
    take("backup").then((file) => {
      this.#file ??= file;
      watch(() => {
        clearTimeout(this.#timer);
        if (this.#file) this.#timer = setTimeout(() => this.#update(), PAUSE);
      });
    });
  }

  /** A browser asks again on a later visit before it lets a page write to the same file. */
  async start() {
    if ((await this.#file?.requestPermission({ mode: "readwrite" })) === "granted")
      await this.#update();
    if (this.name) return;
    // With the day in its name, it is not offered in place of a copy that has yet to be imported.
    const suggestedName = `my-work-${new Date().toISOString().slice(0, 10)}.json`;
    const file = await showSaveFilePicker({ suggestedName }).catch(() => undefined);
    if (!file) return;
    this.#file = file;
    await Promise.all([change("backup", () => file), this.#update()]);
  }

  #update() {
    return (this.#writing = this.#writing.then(async () => {
      this.name = await this.#write().catch(() => "");
      this.dispatchEvent(new Event("change"));
    }));
  }

  async #write() {
    const [file, text] = [this.#file, this.#text()];
    if (!file || (await file.queryPermission({ mode: "readwrite" })) !== "granted") return "";
    if (text) await new Blob([text]).stream().pipeTo(await file.createWritable());
    return file.name;
  }
}
