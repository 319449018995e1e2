import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLocalGate } from '../../src/fleet/host.ts';
import { harvestSites } from '../../src/index.ts';
import { dredge, parseLines, scratchFolder } from '../support/command.ts';
import { asLines, serveRegister } from '../support/register.ts';
import { serve } from '../support/server.ts';
import { watchedSite } from '../support/watched.ts';

test('a list gives a table for each site, a summary, and a status that tells of the bad one', async () => {
  const [first, second, bad] = [await serveRegister(15), await serveRegister(25), await serve(() => '<p>Welcome</p>')];
  const cwd = scratchFolder();
  const urls = [bad.url.replace('//', '//jo:hunter2@'), first.url, second.url, first.url];
  writeFileSync(join(cwd, 'sites.csv'), `Name,URL\r\n${urls.map((url) => `Site,${url}\r\n`).join('')}`);
  const { status, stderr } = await dredge(['harvest', 'sites.csv', '-o', 'out/{site}.jsonl', '--delay', '0'], { cwd });

  expect(status).toBe(1);
  expect(stderr).toMatch(/search form[^]*3 sites: 1 failed, 2 done\./);
  expect(stderr).not.toContain('hunter2');
  expect(readdirSync(join(cwd, 'out')).filter((name) => name.endsWith('.jsonl'))).toHaveLength(2);
  for (const { url, records } of [first, second]) {
    const [, table] = new RegExp(`^${url} +complete +${records.length} +(\\S+)$`, 'm').exec(stderr);
    expect(asLines(parseLines(readFileSync(join(cwd, table), 'utf8')))).toEqual(asLines(records));
  }
});

test('a site that never answers holds up no other, and stopping leaves it incomplete', async () => {
  const [silent, good] = [await serve(() => {}), await serveRegister(15)];
  const stop = new AbortController();
  const options = { output: good.folder, delay: 0, signal: stop.signal, onResult: () => stop.abort() };
  const { sites, status } = await harvestSites([silent.url, good.url], options);
  expect(sites.map(({ state }) => state)).toEqual(['incomplete', 'done']);
  expect(status).toBe(4);
});

test('two addresses on one host make one polite stream', async () => {
  const site = await watchedSite(15);
  const { status } = await harvestSites([site.url, `${site.url}?again`], { output: scratchFolder(), delay: 0.03 });
  expect(status).toBe(0);
  expect(site.overlaps).toBe(0);
  expect(site.shortestRestMs).toBeGreaterThanOrEqual(30);
});

test('harvests that are led to one host take turns there, and all heed a long pause that it asks of one', async () => {
  const gate = createLocalGate();
  const [url, events] = [new URL('https://search.example.org/'), []];
  const ask = async (name, rest) => {
    await gate.enter(url);
    events.push(`${name} in`);
    await new Promise(setImmediate);
    events.push(`${name} out`);
    gate.leave(url, rest);
  };
  await Promise.all([ask('a', 0), ask('b', 3600)]);
  expect(events).toEqual(['a in', 'a out', 'b in', 'b out']);
  await expect(ask('c', 0)).rejects.toThrow(/long pause/);
});

test('a cookie that was typed for one site is not sent to several', async () => {
  const [first, second] = [await serveRegister(5), await serveRegister(5)];
  const options = { output: first.folder, cookies: ['login=1'] };
  await expect(harvestSites([first.url, second.url], options)).rejects.toThrow(/--cookie-file/);
  expect([...first.visits, ...second.visits]).toEqual([]);
});
