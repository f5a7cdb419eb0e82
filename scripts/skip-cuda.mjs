// Runs before the dependencies' install scripts. ONNX Runtime's fetches CUDA libraries, which Moodwire never loads, from
// outside the registry, and where that fails npm drops the whole package. Its switch is a variable that no dependent can
// set, so the script is emptied instead. Under its alias, that copy is Moodwire's alone.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const RUNTIME = 'moodwire-onnxruntime';

const script = createRequire(import.meta.url)
  .resolve.paths(RUNTIME)
  .map((folder) => join(folder, RUNTIME, 'script/install.js'))
  .find(existsSync);

if (script) {
  // Removed first, because some package managers link each file to a shared store.
  rmSync(script);
  writeFileSync(script, '');
}
