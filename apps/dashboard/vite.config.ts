import react from '@vitejs/plugin-react';
import { defaultClientConditions, defineConfig, type Plugin } from 'vite';

/** zod would add half to the bundle, and it tries `eval`, which the content security policy forbids. */
const withoutZod: Plugin = {
  name: 'without-zod',
  enforce: 'pre',
  resolveId(source, importer) {
    if (source === 'zod') this.error(`${importer} needs zod: import only its types into the dashboard`);
  },
};

export default defineConfig({
  plugins: [react(), withoutZod],
  resolve: { conditions: ['moodwire-source', ...defaultClientConditions] },
  build: {
    outDir: '../../dist/dashboard',
    emptyOutDir: true,
    // The content security policy allows no font in a data: address.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
});
