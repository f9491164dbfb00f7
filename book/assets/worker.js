// Runs the package's own Python, off the page's thread. Its address names the function to call.
import { loadPyodide } from "./pyodide/pyodide.mjs";

// A homework page on another host imports this file, so `location` may not be its address.
const files = new URL(import.meta.url).searchParams;
const address = (name) => new URL(files.get(name), import.meta.url).href;

async function download(name) {
  const response = await fetch(address(name));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.arrayBuffer();
}

async function start() {
  const python = loadPyodide({ stdLibURL: address("stdlib"), packages: [address("numpy")] });
  const [pyodide, archive] = await Promise.all([python, download("package")]);
  const extractDir = pyodide.pyimport("sysconfig").get_path("purelib");
  pyodide.unpackArchive(archive, "zip", { extractDir });
  const call = pyodide.pyimport(files.get("call"));

  onmessage = ({ data: { index, name, values } }) => {
    const argument = pyodide.toPy(values);
    const result = call(name, argument);
    postMessage({ index, ...result.toJs({ dict_converter: Object.fromEntries }) });
    argument.destroy();
    result.destroy();
  };
  postMessage({ ready: true });
}

function fail(reason) {
  console.warn(reason);
  postMessage({ failed: true });
}

// Pyodide only warns when its WebAssembly can't be had, and would then wait for ever.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...inputs) =>
  instantiate(...inputs).catch((reason) => {
    fail(reason);
    throw reason;
  });

start().catch(fail);
