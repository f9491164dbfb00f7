// Runs bundle.py in the page's own Python: node scripts/bundle.mjs NUMPY_WHEEL
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ packages: [resolve(process.argv[2])] });
pyodide.mountNodeFS("/project", resolve("."));
pyodide.runPython(readFileSync("scripts/bundle.py", "utf8"));
