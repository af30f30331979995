import assert from 'node:assert/strict';
import { test } from 'node:test';
import { handleSubmit } from '../src/form.js';

function formWith(email) {
  const form = new FormData();
  form.set('email', email);
  return form;
}

test('stores a tidied address', () => {
  const subscribers = new Set();
  assert.deepEqual(handleSubmit(formWith(' Reader@Example.com '), subscribers), { ok: true });
  assert.deepEqual([...subscribers], ['reader@example.com']);
});

test('refuses what is not an address', () => {
  assert.equal(handleSubmit(formWith('reader'), new Set()).ok, false);
});
