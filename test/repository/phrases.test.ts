import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import en from '../../resources/locales/en.json' with { type: 'json' };

const sources = globSync('{cli,core,electron,native-models,renderer}/**/*.{ts,tsx}', {
  cwd: join(import.meta.dirname, '../..'),
  withFileTypes: true,
});
const code = sources.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8')).join('\n');
const words = new Set(code.match(/\w+/g));
/** Such as `role.${role}Text`. */
const templates = [...code.matchAll(/`(\w+\.[\w.]*)\$\{[^`]*\}(\w*)`/g)];

function isUsed(key: string): boolean {
  if (code.includes(`'${key}'`) || code.includes(`"${key}"`)) return true;
  return templates.some(
    ([, start = '', end = '']) =>
      key.startsWith(start) && key.endsWith(end) && words.has(key.slice(start.length, key.length - end.length)),
  );
}

test('the code names every phrase in the locale files', () => {
  const keys = Object.keys(en).map((key) => key.replace(/_(zero|one|many|other)$/, ''));
  assert.deepEqual(
    keys.filter((key) => !isUsed(key)),
    [],
  );
});
