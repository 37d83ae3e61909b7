// Downloads the client and runs it. The client takes the cover away once it has started.

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("game"));
const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const statusLine = /** @type {HTMLElement} */ (document.getElementById("status"));
const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));

/** @param {string} sentence */
function fail(sentence) {
  statusLine.textContent = sentence;
  cover.className = "failed";
}

/** @returns {boolean} */
function hasWebGl() {
  const probe = document.createElement("canvas");
  return (probe.getContext("webgl2") ?? probe.getContext("webgl")) !== null;
}

/**
 * Moves the progress bar as the answer is read, so the browser still compiles while it downloads.
 * @param {string} address
 * @returns {Promise<Response>}
 */
async function download(address) {
  const answer = await fetch(address);
  if (!answer.ok || !answer.body) throw new Error(`${address}: ${answer.status}`);
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, output) {
      progress.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  const headers = { "content-type": "application/wasm" };
  return new Response(answer.body.pipeThrough(counter), { headers });
}

/** @returns {Promise<void>} */
async function run() {
  const { bindings = "", wasm = "" } = canvas.dataset;
  const [client, answer] = await Promise.all([import(bindings), download(wasm)]);
  await client.default({ module_or_path: answer });
}

// A phone may take the graphics away from a sleeping page. A reload comes back to the game.
canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
canvas.addEventListener("webglcontextrestored", () => location.reload());

if (typeof WebAssembly === "undefined") {
  fail("Snakepit needs WebAssembly, which this browser lacks or has switched off.");
} else if (!hasWebGl()) {
  fail("Snakepit needs WebGL, which this browser lacks or has switched off.");
} else {
  run().catch((/** @type {unknown} */ error) => {
    console.error(error);
    if (cover.className !== "failed") fail("Snakepit could not be loaded. Reload the page.");
  });
}
