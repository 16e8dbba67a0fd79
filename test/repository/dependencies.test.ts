import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import lockfile from '../../package-lock.json' with { type: 'json' };
import { licencesPage, licencesPath } from '../../scripts/licences-page.ts';

test('lists the licence of every run-time dependency', () => {
  const page = readFileSync(licencesPath, 'utf8').replaceAll('\r\n', '\n');
  assert.ok(page === licencesPage, 'docs/licences.md is out of date. Run: npm run licences');
});

test('ties the lockfile to no registry', () => {
  const tied = Object.entries(lockfile.packages).filter(([, entry]) => 'resolved' in entry);
  assert.deepEqual(tied, []);
});
