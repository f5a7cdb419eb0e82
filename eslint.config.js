import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const SERVICE_LIBS = ['contracts', 'platform', 'stream', 'store', 'formats', 'affect'];

/** What each folder may import of ours. Services meet only through topics and the store; the command composes them. */
const MAY_IMPORT = {
  'libs/contracts': [],
  'libs/platform': ['contracts'],
  'libs/stream': ['contracts', 'platform'],
  'libs/store': ['contracts', 'platform'],
  'libs/formats': ['contracts', 'platform'],
  'libs/affect': ['contracts', 'platform'],
  'libs/learning': ['contracts', 'platform', 'formats', 'affect'],
  'apps/ingest': SERVICE_LIBS,
  'apps/scorer': SERVICE_LIBS,
  'apps/triage': SERVICE_LIBS,
  'apps/writer': SERVICE_LIBS,
  'apps/api': SERVICE_LIBS,
  'apps/dashboard': ['contracts'],
  'apps/cli': [...SERVICE_LIBS, 'learning', 'apps'],
};
const WITHOUT_NEST = ['libs/contracts', 'libs/formats', 'libs/affect', 'libs/learning'];

function directionRule([folder, allowed]) {
  const ours = `^#(?!(${allowed.join('|')})\\x2f)|^\\.\\.\\x2f.*\\bsrc\\x2f`;
  const banned = WITHOUT_NEST.includes(folder) ? `${ours}|^@nestjs` : ours;
  const message = `${folder} may import only: ${allowed.map((name) => `#${name}`).join(', ') || 'nothing of ours'}.`;
  const imports = ':matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration)';
  return {
    files: [`${folder}/**/*.{ts,tsx}`],
    ignores: ['**/*.spec.ts'],
    rules: { 'no-restricted-syntax': ['error', { selector: `${imports}[source.value=/${banned}/]`, message }] },
  };
}

export default defineConfig(
  globalIgnores(['dist', 'coverage', '.moodwire']),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['{apps,libs,bench}/**/*.{ts,tsx}'],
    ignores: ['**/*.spec.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/await-thenable': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  Object.entries(MAY_IMPORT).map(directionRule),
);
