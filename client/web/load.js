// Downloads the client and runs it. The client hides the loading screen once it has started.
// Old browsers must be able to parse this file to learn that they are too old, so avoid new syntax.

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
  return (probe.getContext("webgl2") || probe.getContext("webgl")) !== null;
}

/**
 * Whether the browser has the streams that `download` uses, and can compile the client. An older
 * browser lacks WebAssembly's reference types, or does not know the page's `'wasm-unsafe-eval'`.
 * @returns {boolean}
 */
function isNewEnough() {
  // A module that only declares a function type with an `externref` parameter.
  const probe = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 111, 0);
  try {
    new WebAssembly.Module(probe);
  } catch {
    return false;
  }
  return typeof TransformStream !== "undefined";
}

/**
 * Fits the canvas to the visible part of the page. Safari lays its keyboard over the page instead
 * of resizing it. While the user has zoomed in, the canvas keeps the size of the whole page.
 * @param {VisualViewport} viewport
 */
function fitCanvas(viewport) {
  const isZoomed = viewport.scale > 1.01;
  canvas.style.top = isZoomed ? "" : `${viewport.offsetTop}px`;
  canvas.style.height = isZoomed ? "" : `${viewport.height}px`;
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

// A phone may take the WebGL context from a sleeping page. A reload returns to the game.
canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
canvas.addEventListener("webglcontextrestored", () => location.reload());

// A second transfer link differs from the first only in its fragment, and so would load nothing.
addEventListener("hashchange", () => location.hash && location.reload());

const viewport = window.visualViewport;
if (viewport) {
  viewport.addEventListener("resize", () => fitCanvas(viewport));
  viewport.addEventListener("scroll", () => fitCanvas(viewport));
}

if (typeof WebAssembly === "undefined") {
  fail("Snakepit needs WebAssembly, which this browser lacks or has switched off.");
} else if (!isNewEnough()) {
  fail("This browser is too old. Snakepit needs Safari 16, Firefox 102, Chrome 97 or later.");
} else if (!hasWebGl()) {
  fail("Snakepit needs WebGL, which this browser lacks or has switched off.");
} else {
  run().catch((/** @type {unknown} */ error) => {
    console.error(error);
    if (cover.className !== "failed") fail("Snakepit could not be loaded. Reload the page.");
  });
}
