// Makes a page's buttons work. The first press downloads the other scripts and Python, and starts them.
// The build puts SITE before this script: the folder of those files, their names, and the guide to installing.

const STALL_MS = 30_000;
const CACHE = "grasp-edu";

/** An error whose message is written for the reader. */
class Explained extends Error {}

// Storage may be switched off or full. Everything else must then still work.
const memory = {
  get(key) {
    try {
      return localStorage.getItem(`grasp-edu ${key}`);
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(`grasp-edu ${key}`, value);
    } catch {}
  },
};

async function download(url, onBytes) {
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(), STALL_MS);
  let timer = watch();
  try {
    const response = await fetch(url, { signal: stalled.signal });
    if (response.status === 404) {
      throw new Explained("The download failed, perhaps because the site was updated, so reload this page and try again.");
    }
    const [reader, chunks] = [response.body.getReader(), []];
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(timer);
      timer = watch();
      chunks.push(part.value);
      onBytes(part.value.length);
    }
    return new Blob(chunks);
  } finally {
    clearTimeout(timer);
  }
}

async function downloadAll(onProgress) {
  // A file is named after its content, so a kept copy is always right, wherever on this host it came from.
  const cache = await openCache();
  const keyOf = (published) => `${location.origin}/${CACHE}/${published}`;
  const total = Object.values(SITE.files).reduce((sum, [, size]) => sum + size, 0);
  let received = 0;
  const count = (bytes) => onProgress((received += bytes), total);

  async function unpack([name, [published, size]]) {
    const kept = await cache?.match(keyOf(published)).then((response) => response?.blob()).catch(() => null);
    if (kept) count(size);
    const packed = kept ?? (await download(SITE.folder + published, count));
    // This fails on a file that was cut short, and on a page of errors in its place. So neither is kept.
    const content = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    if (!kept) await cache?.put(keyOf(published), new Response(packed)).catch(() => {});
    return [name, content];
  }

  const outcomes = await Promise.allSettled(Object.entries(SITE.files).map(unpack));
  const failure = outcomes.find(({ status }) => status === "rejected")?.reason;
  if (failure instanceof Explained) throw failure;
  if (failure) throw new Explained("The download failed, so check your connection and try again.");
  const current = Object.values(SITE.files).map(([published]) => keyOf(published));
  cache?.keys().then((keys) => keys.filter(({ url }) => !current.includes(url)).forEach((key) => cache.delete(key)));
  return Object.fromEntries(outcomes.map(({ value }) => value));
}

async function openCache() {
  try {
    return await caches.open(CACHE);
  } catch {
    return null; // without HTTPS there is none, and the browser's ordinary cache serves instead
  }
}

/** Return a function that gives the address of a downloaded script, whose imports lead to the others. */
function linker(files) {
  const addresses = {};
  return function addressOf(name) {
    if (!addresses[name]) {
      const source = new TextDecoder().decode(files[name]);
      const linked = source.replace(/from "\.\/([\w.]+)"/g, (_, other) => `from "${addressOf(other)}"`);
      addresses[name] = URL.createObjectURL(new Blob([linked], { type: "text/javascript" }));
    }
    return addresses[name];
  };
}

const waiting = new Set();
let session = null;

// The bar always has a value. Without one it is animated, which takes the processor from Python.
function showProgress(words, share) {
  for (const status of waiting) {
    if (!status.querySelector("progress")) status.replaceChildren(document.createElement("progress"), "");
    const [bar, text] = status.childNodes;
    bar.value = share.toFixed(2);
    bar.ariaLabel = words;
    if (text.data !== words) text.data = words;
  }
}

async function startSession() {
  if (location.protocol === "file:") {
    throw new Explained(
      "Python cannot start in a page that was opened as a file, so run “python -m http.server --bind 127.0.0.1” in the site’s folder, and open the address that it prints.",
    );
  }
  const tooOld = new Explained("This needs a browser with a recent version of WebAssembly, so update yours or try another.");
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) throw tooOld;
  const files = await downloadAll((received, total) => {
    showProgress(`Downloading Python (${Math.round(total / 1e6)} MB)…`, (0.8 * received) / total);
  });
  showProgress("Starting Python…", 0.9);
  // Pyodide would wait for ever if this failed, without saying so.
  await WebAssembly.compile(files["pyodide.asm.wasm"]).catch(() => Promise.reject(tooOld));
  const addressOf = linker(files);
  const { start } = await import(addressOf("session.js"));
  const install = new URL(SITE.install, location).href;
  return start({ files, addressOf, install, memory, showSolved, onCrash: () => (session = null) });
}

/** Call one of the session's actions on a box. Show the progress, or what went wrong, in that box. */
async function act(action, box) {
  const status = box.querySelector(":scope > .live-status, :scope > .live-bar > .live-status");
  if (waiting.has(status)) return;
  waiting.add(status);
  status.classList.remove("live-failed");
  showProgress("Loading…", 0);
  try {
    session ??= startSession().catch((error) => {
      session = null;
      throw error;
    });
    await (await session)[action](box);
    status.replaceChildren();
  } catch (error) {
    if (!(error instanceof Explained)) console.error(error);
    status.classList.add("live-failed");
    status.textContent = error instanceof Explained ? error.message : "Python could not run this, so reload the page and try again.";
  } finally {
    waiting.delete(status);
  }
}

function showSolved() {
  for (const form of document.querySelectorAll(".live-check")) {
    const { question, lesson, number, count } = form.dataset;
    const solvedWith = memory.get(`solved ${question ?? `${lesson}/${number}`}`);
    const words = solvedWith === null ? [] : ["✓ Solved."];
    form.elements.answer.value ||= solvedWith ?? "";
    if (lesson) {
      const numbers = Array.from({ length: count }, (_, index) => index + 1);
      const solved = numbers.filter((each) => memory.get(`solved ${lesson}/${each}`) !== null).length;
      if (solved) words.push(`You have solved ${solved} of this lesson’s ${count} problems.`);
    }
    form.querySelector(".live-solved").textContent = words.join(" ");
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".live-run")) act("runDemo", target.closest(".live-demo"));
  if (target.matches(".live-reset")) act("resetDemo", target.closest(".live-demo"));
  if (target.matches(".live-another")) act("drawAnother", target.closest(".live-drill"));
});
document.addEventListener("submit", (event) => {
  if (!event.target.matches(".live-check")) return;
  event.preventDefault();
  act("check", event.target);
});
// In a deck, the space bar would turn the slide instead of pressing the button.
const keepSpace = (event) => event.key === " " && event.target.matches(".live-bar button") && event.stopPropagation();
document.addEventListener("keydown", keepSpace, true);
for (const link of document.querySelectorAll(".live-install")) link.href = SITE.install;
showSolved();
