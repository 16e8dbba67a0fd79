import assert from 'node:assert/strict';
import { test } from 'node:test';
import { home, isProof } from '../../electron/policy.ts';

test('opens a window for a proof of consent, and for nothing else', () => {
  assert.ok(isProof(`${home}api/consent/1/proof?speaker=Ann`));
  const others = [home, `${home}api/recordings/1/original`, 'https://app/api/consent/1/proof', 'about:blank', ''];
  assert.deepEqual(others.filter(isProof), []);
});
