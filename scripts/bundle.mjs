// Runs bundle.py in the page's own Python: node scripts/bundle.mjs NUMPY_WHEEL OUTPUT_ZIP
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadPyodide } from "pyodide";

const [wheel, output] = process.argv.slice(2);
const pyodide = await loadPyodide({ packages: [resolve(wheel)] });
pyodide.mountNodeFS("/project", resolve("."));
pyodide.runPython(readFileSync("scripts/bundle.py", "utf8"));
writeFileSync(output, pyodide.FS.readFile("/bundle.zip"));
