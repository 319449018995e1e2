import { expect, onTestFinished } from 'vitest';
import { field } from '../../bench/simulation/form.ts';
import { DEFAULTS } from '../../bench/simulation/run.ts';
import { remember } from '../../src/core/collections.ts';
import { learnEndpoint } from '../../src/harvest/site/endpoint/learn.ts';
import { withFirstPage } from '../../src/harvest/site/endpoint/later-pages.ts';
import { noteEndpoint, openEndpoint } from '../../src/harvest/site/endpoint/open.ts';
import { startLearning } from '../../src/harvest/site/knowledge.ts';
import { pageFromText } from '../../src/html/page.ts';
import { createSession } from '../../src/net/index.ts';
import { createPlanner, placeOf } from '../../src/plan/index.ts';
import { siteSchema } from '../../src/recipe/site.ts';
import { serve } from './server.ts';

export { field };

export const markupOf = (rows) =>
  rows
    .map(({ code, name, note }) => `<tr><td>${code}</td><td>${name}</td>${note ? `<td>${note}</td>` : ''}</tr>`)
    .join('');

/**
 * A page without a browser. `ask` gives the path, or the JSON body, that its script would send for the page at an
 * offset, ten rows at a time; `answer` is the server. It `shows` rows, and fetches the paths in `also` besides. With
 * `isDrawn`, its first rows come in its HTML and the others are added to them.
 */
export async function openScripted({ ask, answer, shows, fields = [], hasPager = true, also = [], isDrawn = false }) {
  const site = await serve(({ params, body, url }) => {
    const given = answer(body.length > 0 ? JSON.parse(body) : Object.fromEntries(params), url);
    return given.status ? given : { body: JSON.stringify(given) };
  });
  const session = await createSession({ url: site.url, delay: 0 });
  onTestFinished(() => session.close());
  let [query, offset] = [{}, 0];
  const exchange = async (asked) => {
    const request =
      typeof asked === 'string'
        ? { method: 'GET', url: site.url + asked }
        : { method: 'POST', url: `${site.url}api`, body: Buffer.from(JSON.stringify(asked)) };
    return { request, response: await session.send(request) };
  };
  const show = async () => {
    const asked = ask(offset, query);
    if (asked === null) return { page: pageFromText('<p>Choose a state.</p>', site.url), exchanges: [] };
    const rows = shows.filter(({ name }) => name.includes(query.q ?? '')).slice(isDrawn ? 0 : offset, offset + 10);
    const exchanges = [];
    for (const each of isDrawn && offset === 0 ? [] : [asked, ...also]) exchanges.push(await exchange(each));
    return { page: pageFromText(`<table>${markupOf(rows)}</table>`, site.url), exchanges };
  };
  const search = (given) => {
    [query, offset] = [given, 0];
    return show();
  };
  const advance = async () => {
    offset += 10;
    return hasPager ? show() : null;
  };
  const opened = { demonstrator: { fields, search, advance }, shown: await search({}) };
  const { demonstrator, shown } = isDrawn ? await withFirstPage(session, opened.demonstrator, opened.shown) : opened;
  const endpoint = await learnEndpoint({ session, demonstrator }, {}, shown);
  const options = { session, known: startLearning(), pinned: {}, onNotice: () => {} };
  if (endpoint) noteEndpoint(options, endpoint, pageFromText('', site.url));
  expect(siteSchema.parse({ learned: options.known.site }).learned).not.toBeNull();
  const reopen = () => openEndpoint(options, endpoint, { text: '' }, async () => endpoint).read;
  return { endpoint, reopen, visits: site.visits };
}

export async function readAll(read, query = {}) {
  const answers = [];
  for (let cursor = null; answers.length === 0 || cursor; cursor = answers.at(-1).next) {
    answers.push((await read(query, cursor)).answer);
  }
  const sightings = answers.flatMap((answer) => answer.sightings);
  return { answers, sightings, codes: sightings.map(({ text }) => /K\d+/.exec(text)[0]) };
}

/** Runs the planner against an endpoint. */
export async function harvestAll({ fields }, read) {
  const planner = createPlanner({ fields, text: '' }, { ...DEFAULTS, stored: { pages: [], controls: null } });
  const found = new Map();
  planner.approve();
  for (let step = planner.step(), id = 1; step.ask !== 'nothing' && id < 500; step = planner.step(), id++) {
    const { sightings, ...said } =
      step.ask === 'page'
        ? (await read(step.query, step.cursor)).answer
        : { kind: 'empty', sightings: [], next: null, fields };
    const numbers = sightings.map(({ text }) => remember(found, /K\d+/.exec(text)[0], () => found.size));
    const rows = sightings.map(({ values }) => values);
    planner.observe({ facts: { ...said, id, ...placeOf(step), numbers }, rows, requests: 1 });
  }
  return { codes: [...found.keys()], coverage: planner.coverage() };
}
