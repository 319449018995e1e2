import { describe, expect, test } from 'vitest';
import { pageFromText } from '../html/page.ts';
import { findRecords } from './index.ts';

const SECTIONS =
  'Início Prefeitura Secretarias Saúde Educação Obras Turismo Licitações Concursos Ouvidoria Notícias Contato'.split(
    ' ',
  );
const SUBJECTS = [
  'a feira livre',
  'o transporte escolar',
  'a coleta de lixo',
  'as estradas rurais',
  'o cemitério',
  'a guarda',
];
const PLACES = [0, 1, 2, 3, 4, 5];
const PROSE =
  'Os atos desta página não substituem os publicados no diário oficial, que pode ser consultado na secretaria.';

const each = <Item>(items: Item[], write: (item: Item) => string, separator = '') => items.map(write).join(separator);
const day = (at: number) => `${21 - at}/03/2022`;
const number = (at: number) => `${340 - at}/2022`;
const href = (at: number) => `/arquivos/${7100 + at * 3}.pdf`;
const link = (at: number, text = `Lei ${number(at)}`) => `<a href="${href(at)}">${text}</a>`;
const menu = each(SECTIONS, (text) => `<li><a href="/${text}">${text}</a>`);
const news = each(
  SUBJECTS.slice(0, 4),
  (text) =>
    `<div class="post"><img src="n.jpg"><h4><a href="/n/${text}">Novidades sobre ${text}</a></h4><small>2 de maio de 2023</small></div>`,
);

/** What sites put around their content. */
const FRAMES = {
  'a side bar and news': (body: string) =>
    `<nav><ul>${menu}</ul></nav><div><aside><ul>${menu}</ul></aside><main><h1>Legislação</h1>${body}<div><h2>Notícias</h2>${news}</div></main></div>`,
  'a table with a menu': (body: string) =>
    `<table><tr><td><table>${each(SECTIONS, (text) => `<tr><td><img src="b.gif"><td><a href="/${text}.htm">${text}</a>`)}</table><td><p><b>Legislação</b></p>${body}</table>`,
};

const row = (cells: string[], tag = 'td') => `<tr>${each(cells, (cell) => `<${tag}>${cell}</${tag}>`)}</tr>`;
const entry = (at: number) => `${link(at)}, de ${day(at)}: dispõe sobre ${SUBJECTS[at]}`;
const halves = (write: (places: number[], half: number) => string) => write([0, 1, 2], 0) + write([3, 4, 5], 1);

describe.each(Object.entries(FRAMES))('amid %s', (_frame, framed) => {
  const sightingsOf = (body: string) =>
    findRecords(pageFromText(`<title>Legislação</title>${framed(body)}`, 'http://site.test/'))?.sightings ?? [];

  test.each([
    ['links in one paragraph', `<p>${each(PLACES, (at) => link(at), ', ')}</p>`, number],
    [
      'links after their years',
      halves((places, half) => `<p>${2022 - half}: ${each(places, (at) => link(at, `Nº ${at + 1}`), ' | ')}</p>`),
      (at: number) => (at < 3 ? '2022' : '2021'),
    ],
    [
      'names alone',
      `<ul>${each(PLACES, (at) => `<li>${link(at, `Normas sobre ${SUBJECTS[at]}`)}`)}</ul>`,
      (at: number) => SUBJECTS[at],
    ],
    [
      'the latest entry above the rest',
      `<h2>Atual</h2><p>${entry(0)}</p><h2>Anteriores</h2><ul>${each(PLACES.slice(1), (at) => `<li>${entry(at)}`)}</ul>`,
      day,
    ],
    [
      'entries in any tag',
      halves((places, half) =>
        half ? `<ol>${each(places, (at) => `<li>${entry(at)}`)}</ol>` : each(places, (at) => `<p>${entry(at)}</p>`),
      ),
      day,
    ],
    [
      'two tables with other columns',
      halves((places, half) => {
        const cells = (at: number) => [link(at), day(at), SUBJECTS[at], ...(half ? ['Revogada'] : [])];
        const header = row(['Lei', 'Data', 'Assunto', ...(half ? ['Situação'] : [])], 'th');
        return `<h2>${half ? 'Antigas' : 'Novas'}</h2><table>${header}${each(places, (at) => row(cells(at)))}</table>`;
      }),
      day,
    ],
  ])('reads %s', (_shape, body, valueOf) => {
    const rows = sightingsOf(body).map(({ url, values }) => [url, Object.values({ ...values, url: '' }).join(' ')]);
    expect(rows).toEqual(PLACES.map((at) => [`http://site.test${href(at)}`, expect.stringContaining(valueOf(at))]));
  });

  test('the papers of one meeting stay in its row', () => {
    const papers = (at: number) => each([1, 2, 3], (paper) => link(at * 10 + paper, `Anexo ${paper}`), ' | ');
    expect(sightingsOf(each(PLACES, (at) => `<p>Sessão de ${day(at)}: ${papers(at)}</p>`))).toHaveLength(6);
  });

  test.each([
    ['a text', `<p>${PROSE} Veja o ${link(0, 'regimento')}.</p><p>${PROSE}</p>`],
    [
      'a form',
      `<form>${each(['Número', 'Ano', 'Texto'], (label) => `<p>${label} <input name="${label}"></p>`)}</form>`,
    ],
    ['an error', '<p>Ocorreu um erro.</p>'],
  ])('%s gives no rows', (_kind, body) => {
    expect(sightingsOf(body)).toEqual([]);
  });
});
