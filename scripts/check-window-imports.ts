// The window may take types and pure code from core and native-models. Pure code reaches none of Node's modules, by
// any chain of imports, which a rule on single files cannot see.
import { isBuiltin } from 'node:module';
import { build, type Plugin } from 'vite';

const refuseNode: Plugin = {
  name: 'only-pure-code',
  enforce: 'pre',
  resolveId(source, importer) {
    if (isBuiltin(source))
      this.error(`The window reaches ${importer}, which imports ${source}. Import only its types.`);
  },
};

await build({ configFile: 'renderer/vite.config.ts', plugins: [refuseNode], build: { write: false, minify: false } });
