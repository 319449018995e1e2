import { defineConfig } from 'vite';

export default defineConfig({
  // Every address is relative, so that it carries the token.
  base: './',
  build: {
    outDir: '../../../dist/studio/app',
    emptyOutDir: true,
    modulePreload: false,
    rolldownOptions: { output: { entryFileNames: 'app.js', assetFileNames: 'app[extname]' } },
  },
});
