// Runs one function of jobs.py in Pyodide, from FOLDER/input.zip to FOLDER/output.zip.

/// <reference lib="deno.ns" />
import { loadPyodide } from "pyodide";

const [jobs, job, folder] = Deno.args;
const pyodide = await loadPyodide({
  stdLibURL: `${folder}/stdlib.zip`,
  // The sources are not shipped, so no traceback could show the columns that the bytecode omits.
  env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
});
pyodide.FS.writeFile("/input.zip", Deno.readFileSync(`${folder}/input.zip`));
pyodide.runPython(Deno.readTextFileSync(jobs), { filename: "jobs.py" });
pyodide.runPython(`write_output(${job}())`);
Deno.writeFileSync(`${folder}/output.zip`, pyodide.FS.readFile("/output.zip"));
