import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { commandsPage, commandsPath } from '../../scripts/commands-page.ts';

test('the command reference says what the commands do', () => {
  const page = readFileSync(commandsPath, 'utf8').replaceAll('\r\n', '\n');
  assert.ok(page === commandsPage, 'docs/commands.md is out of date. Run: node scripts/list-commands.ts');
});
