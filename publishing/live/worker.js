// Runs Python away from the page, which stays responsive. Each later message goes to a module's `answer`.
import createPyodideModule from "./pyodide.asm.mjs";
import { loadPyodide } from "./pyodide.mjs";

let python = null;
const answerers = {};

async function start({ wasm, stdlib, lock, numpy, course }) {
  const started = await loadPyodide({
    createPyodideModule,
    indexURL: `${wasm}#`, // Pyodide appends the file's name, which then has no effect
    stdLibURL: stdlib,
    lockFileContents: await (await fetch(lock)).text(),
  });
  const extractDir = started.runPython("import site; site.getsitepackages()[0]");
  for (const address of [numpy, course]) {
    const archive = await (await fetch(address)).arrayBuffer();
    started.unpackArchive(archive, "zip", { extractDir });
  }
  python = started;
}

onmessage = async ({ data: { addresses, module, message } }) => {
  try {
    if (addresses) await start(addresses);
    else answerers[module] ??= python.pyimport(module).answer;
    postMessage({ reply: answerers[module]?.(message) });
  } catch (error) {
    // After an exception in Python, the interpreter is still sound. After any other, it may not be.
    postMessage({ error: String(error), isFatal: !python || !(error instanceof python.ffi.PythonError) });
  }
};
