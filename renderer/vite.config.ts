import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  base: './', // the browser shell serves the window under its token
  logLevel: 'error',
  build: {
    outDir: '../dist/window',
    emptyOutDir: true,
    target: 'es2024',
    assetsInlineLimit: 0, // the content security policy allows no inline script or font
    license: { fileName: 'licences.md' },
  },
});
