// Calls a function of compiling.py in Pyodide, on the archives in a folder.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [pyodideFolder, folder, name] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodideFolder}/pyodide.mjs`));
const python = await loadPyodide();
python.mountNodeFS("/archives", folder);
try {
  python.runPython(`${readFileSync(new URL("compiling.py", import.meta.url), "utf8")}\n${name}()`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
