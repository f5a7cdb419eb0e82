import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
const packageRoot = dirname(require.resolve('moodwire/package.json'));

/** A path inside the installed package, the same from compiled code and from tests: models, migrations, workers. */
export function packagePath(...parts: string[]): string {
  return join(packageRoot, ...parts);
}

export function packageManifest(): { version: string; description: string } {
  return require('moodwire/package.json');
}
