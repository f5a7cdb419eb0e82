import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const packageRoot = dirname(createRequire(import.meta.url).resolve('moodwire/package.json'));

/** A path inside the installed package, the same from compiled code and from tests: models, migrations, workers. */
export function packagePath(...parts: string[]): string {
  return join(packageRoot, ...parts);
}
