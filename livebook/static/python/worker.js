// The web worker: it starts Pyodide, then passes each request to livebook.worker.server.

/** @type {(request: string) => string} */
let answer;
/** @type {(name: string, content?: Uint8Array) => void} */
let store;

/** @param {unknown} error */
const fail = (error) => postMessage({ failure: String(error) });

/** @param {Runtime} runtime */
async function start({ pyodide: address, archives, stdlib, size }) {
  watchDownloads(size);
  const downloads = Promise.all(archives.map(async (url) => (await fetch(url)).arrayBuffer()));
  /** @type {Promise<typeof import("pyodide")>} */
  const loader = import(address);
  const [pyodide, contents] = await Promise.all([
    loader.then(({ loadPyodide }) => loadPyodide({ stdLibURL: stdlib })),
    downloads,
  ]);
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
  postMessage({ ready: true });
}

/**
 * Pyodide reports no progress, and waits for ever if its WebAssembly does not arrive.
 * @param {number} size
 */
function watchDownloads(size) {
  const plainFetch = fetch;
  let received = 0;
  /** @param {Response} response */
  async function count(response) {
    if (!response.ok || !response.body) throw new Error(`${response.status} for ${response.url}`);
    const reader = response.body.getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      received += chunk.value.length;
      postMessage({ progress: Math.min(received / size, 1) });
    }
  }
  self.fetch = (...request) => {
    const response = plainFetch(...request);
    response.then((whole) => count(whole.clone())).catch(fail);
    return response;
  };
  const instantiate = WebAssembly.instantiateStreaming;
  // Some hosts send .wasm files with a type that the streaming compiler refuses.
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const typed = new Response((await source).body, {
      headers: { "content-type": "application/wasm" },
    });
    const started = instantiate(typed, imports);
    started.catch(fail);
    return started;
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
