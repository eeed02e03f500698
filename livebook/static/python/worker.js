// The web worker: it starts Pyodide, then passes each request to livebook.worker.server.

/** @type {(request: string) => string} */
let answer;
/** @type {(name: string, content?: Uint8Array) => void} */
let store;

/** @param {unknown} error */
const fail = (error) => postMessage({ failure: String(error) });

/**
 * WebKit ends a worker only from JavaScript, which a loop in Python never runs. But Python looks
 * into its interrupt buffer every 50 steps or so. This one never holds a signal: it is there to
 * make a call at which WebKit checks, as it does not in a plain array's compiled code.
 */
const NO_SIGNAL = {
  get 0() {
    return JSON.parse("0");
  },
  set 0(_) {},
};

/** @param {Runtime & import("./ending.js").Ending} runtime */
async function start({ pyodide: address, archives, stdlib, size, poll, lock }) {
  if (lock) navigator.locks.request(lock, () => new Promise(() => {})).catch(() => {});
  const download = downloader(size);
  const downloads = Promise.all(archives.map(async (url) => (await download(url)).arrayBuffer()));
  const [pyodide, contents] = await Promise.all([load(address, stdlib, download), downloads]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of contents) pyodide.unpackArchive(archive, "zip", { extractDir });
  const send = (/** @type {string} */ output) => postMessage({ output });
  const server = pyodide.pyimport("livebook.worker.server").Server(send);
  answer = server.answer.copy();
  store = (name, content) => {
    const bytes = pyodide.toPy(content);
    server.store(name, bytes);
    bytes?.destroy();
  };
  if (poll) pyodide.setInterruptBuffer(/** @type {any} */ (NO_SIGNAL));
  postMessage({ ready: true });
}

/**
 * Pyodide reports no progress, and waits for ever if its WebAssembly is lost or damaged. So it is
 * given files that are here already.
 * @param {string} address  of its loader, beside which its other files lie
 * @param {string} stdlib
 * @param {ReturnType<typeof downloader>} download
 */
async function load(address, stdlib, download) {
  const beside = (/** @type {string} */ name) => new URL(name, address).href;
  const [{ loadPyodide }, module, wasm, library, lock] = await Promise.all([
    /** @type {Promise<typeof import("pyodide")>} */ (import(address)),
    import(beside("pyodide.asm.mjs")),
    download(beside("pyodide.asm.wasm"), "application/wasm"),
    download(stdlib),
    download(beside("pyodide-lock.json")),
  ]);
  if (!WebAssembly.validate(await wasm.arrayBuffer()))
    throw new Error("Python’s WebAssembly is damaged, or too new for this browser.");
  const [wasmURL, stdLibURL] = [wasm, library].map((file) => URL.createObjectURL(file));
  const pyodide = await loadPyodide({
    indexURL: `${wasmURL}#`, // it adds the file's name, which a fragment makes harmless
    createPyodideModule: module.default,
    lockFileContents: await lock.text(),
    stdLibURL,
  });
  for (const url of [wasmURL, stdLibURL]) URL.revokeObjectURL(url);
  return pyodide;
}

/**
 * A function that fetches a file, and tells the page what share of all the files has come.
 * @param {number} size  of them all, in bytes
 */
function downloader(size) {
  let received = 0;
  return async (/** @type {string} */ url, type = "") => {
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`${response.status} for ${url}`);
    const reader = response.body.getReader();
    const chunks = [];
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      chunks.push(chunk.value);
      received += chunk.value.length;
      postMessage({ progress: Math.min(received / size, 1) });
    }
    return new Blob(chunks, { type });
  };
}

onmessage = ({ data }) => {
  if (data.pyodide) return start(data).catch(fail);
  try {
    if (typeof data === "string") postMessage({ reply: answer(data) });
    else store(data.name, data.content);
  } catch (error) {
    fail(error);
  }
};
