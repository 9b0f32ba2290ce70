// JupyterLite's kernel takes this file for Pyodide's own. Python starts as soon as it is imported.

import { startPython } from "./python.mjs";

const starting = startPython({ notebooks: true }).then((pyodide) => {
  pyodide.pyimport("warm_kernel").warm_up();
  return pyodide;
});

export const loadPyodide = () => starting;
