import dns from 'node:dns';
import { afterEach, expect, test, vi } from 'vitest';
import { createAddressGuard, isPrivateAddress } from './private-addresses.ts';

// No test here opens a socket: the resolver is a mock, and the guard is called as a socket would call it.
afterEach(() => void vi.restoreAllMocks());

function resolve(guard, host, ...addresses) {
  const found = addresses.map((address) => ({ address, family: 4 }));
  vi.spyOn(dns, 'lookup').mockImplementation((_host, _options, callback) => callback(null, found));
  return new Promise((done) => guard.lookup(host, {}, (error, address) => done(error ? 'refused' : address)));
}

test.each([
  '10.1.2.3',
  '127.0.0.1',
  '169.254.1.1',
  '172.31.0.1',
  '0.0.0.0',
  '::1',
  '::',
  'fd00::1',
  'fe80::1',
  '::ffff:a00:1',
  '64:ff9b::a00:1',
])('%s is private', (address) => expect(isPrivateAddress(address)).toBe(true));

test.each(['203.0.113.5', '172.32.0.1', '2001:db8::1', '::ffff:203.0.113.5'])('%s is not', (address) =>
  expect(isPrivateAddress(address)).toBe(false),
);

test('a public site leads to no private address, by another name, by number or by changing its own', async () => {
  const guard = createAddressGuard('www.example.org');
  expect(await resolve(guard, 'www.example.org', '203.0.113.5')).toBe('203.0.113.5');
  expect(await resolve(guard, 'inner.example.org', '203.0.113.6', '10.0.0.1')).toBe('refused');
  expect(await resolve(guard, 'www.example.org', '10.0.0.1')).toBe('refused');
  await expect(guard.check('10.0.0.1')).rejects.toThrow(/private network/);
});

test('a private site that the user named leads only to itself and to public hosts', async () => {
  const guard = createAddressGuard('db.example.org');
  expect(await resolve(guard, 'db.example.org', '10.0.0.1')).toBe('10.0.0.1');
  expect(await resolve(guard, 'api.example.org', '10.0.0.2')).toBe('10.0.0.2');
  expect(await resolve(guard, 'example.net', '203.0.113.5')).toBe('203.0.113.5');
  expect(await resolve(guard, 'example.net', '10.0.0.3')).toBe('refused');
});
