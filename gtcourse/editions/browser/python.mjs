// Starts Pyodide with gtlib in it, for the pages' widgets and for the notebooks' kernel alike.

const here = (name) => new URL(name, import.meta.url).href;

async function fetched(name, options) {
  const reply = await fetch(here(name), options);
  if (!reply.ok) throw new Error(`${reply.url} gave status ${reply.status}`);
  return reply;
}

// An import cannot wait for a promise. A worker may block, and holds up nothing else by it.
function fetchedNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${url} gave status ${request.status}`);
  return request.response;
}

// Where the browser keeps what bytecode.py compiles. Over plain HTTP there is no such place.
const kept = globalThis.caches?.open("gtlib");

async function useBytecode(FS, { sitePackages }, source) {
  const reading = kept?.then(async (cache) => (await cache.match(here("bytecode")))?.arrayBuffer());
  const earlier = await reading?.catch(() => undefined); // then Python starts, though more slowly
  FS.writeFile("/tmp/bytecode", new Uint8Array(earlier ?? 0));
  FS.writeFile(`${sitePackages}/sitecustomize.py`, source);
}

function keepBytecode(pyodide) {
  const { compiled } = pyodide.pyimport("sitecustomize");
  setInterval(async () => {
    const unsaved = compiled.unsaved();
    if (!unsaved) return;
    const reply = new Response(unsaved.toJs());
    unsaved.destroy();
    await (await kept)?.put(here("bytecode"), reply);
  }, 1000);
}

export async function startPython({ notebooks }) {
  const settings = await (await fetched("settings.json", { cache: "no-cache" })).json();
  const indexURL = here(settings.pyodide);
  const packages = [...settings.forWidgets, ...(notebooks ? settings.forNotebooks : [])];
  const archives = notebooks ? ["course", "kernel"] : ["course"];
  const fsInit = (FS, places) => useBytecode(FS, places, settings.sitecustomize);
  const [pyodide, ...buffers] = await Promise.all([
    import(`${indexURL}pyodide.mjs`).then((m) => m.loadPyodide({ indexURL, packages, fsInit })),
    ...archives.map(async (name) => (await fetched(settings.archives[name])).arrayBuffer()),
  ]);
  keepBytecode(pyodide);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  const unpack = (buffer) => pyodide.unpackArchive(buffer, "zip", { extractDir });
  buffers.forEach(unpack);

  // Pyodide loads the packages that a cell imports, but not those that gtlib imports.
  function install(name) {
    if (name in settings.archives) return unpack(fetchedNow(here(settings.archives[name])));
    const entry = pyodide.lockfile.packages[name.toLowerCase().replaceAll("_", "-")];
    if (entry.name in pyodide.loadedPackages) return;
    const wheel = fetchedNow(new URL(entry.file_name, indexURL));
    entry.depends.forEach(install);
    unpack(wheel);
    pyodide.loadedPackages[entry.name] = "default channel";
  }
  // So that Pyodide does not load its own copy of a package that we bring.
  for (const name of settings.onDemand) {
    if (name in settings.archives) pyodide.loadedPackages[name] = "default channel";
  }
  pyodide.pyimport("on_demand").offer(settings.onDemand, install);
  return pyodide;
}
