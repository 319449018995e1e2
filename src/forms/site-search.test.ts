import { expect, test } from 'vitest';
import { pageFromText } from '../html/page.ts';
import { formsOf, isSiteSearch, judgeForm, rankSearchForms } from './index.ts';

const HERE = 'https://town.example/luvat/romukauppiaat';
const LIST = '<h1>Romukauppiaat</h1><table><tr><th>Lupa<th>Yritys</table>';
const columns = ['Lupa', 'Yritys'];

const box = (action: string, label = '', more = '') =>
  `<form action="${action}">${more}<input type=search name=q placeholder="${label}"><button>Hae</button></form>`;
const route = (value: string) => `<input type=hidden name=id value=${value}>`;

test.each<[string, boolean, string, string?]>([
  ['in the header', true, `<header>${box('/haku')}</header>${LIST}`],
  ['in a side bar', true, `<main>${LIST}</main><aside>${box('/haku')}</aside>`],
  ['in a drawer', true, `${LIST}<div class="offcanvas">${box('/haku')}</div>`],
  ['in unnamed markup, leading away from the list', true, `<div>${box('/haku')}</div>${LIST}`],
  ['that is sent to the front page', true, `<div class=x>${box('/')}</div>${LIST}`],
  [
    'that names another page of one script',
    true,
    `${box('index.php', '', route('9'))}${LIST}`,
    'https://town.example/index.php?id=4',
  ],
  ['under a language', true, `${LIST}<div>${box('/fi/haku')}</div>`, 'https://town.example/fi/luvat'],
  [
    'that names its own page of one script',
    false,
    `${box('index.php', '', route('4'))}${LIST}`,
    'https://town.example/index.php?id=4',
  ],
  ['that filters the list from a side bar', false, `<aside>${box('')}</aside><main>${LIST}</main>`],
  ['in a side bar, sent within the section', false, `<main>${LIST}</main><aside>${box('/luvat/haku')}</aside>`],
  ['in the header, sent within the section', true, `<header>${box('/luvat/haku')}</header>`],
  ['that copies the one in the header', true, `<div>${box('/luvat/haku')}</div><header>${box('/luvat/haku')}</header>`],
  ['that filters the list from the header', false, `<header>${box(HERE)}</header>${LIST}`],
  ['in the heading of the main part', false, `<main><header><h1>Luvat</h1>${box('/luvat/tulokset')}</header></main>`],
  ['that is labelled like a column', false, `${LIST}${box('/tulokset', 'Yrityksen nimi')}`],
  ['with more fields', false, `<header>${box('/haku', '', '<input name=town>')}</header>${LIST}`],
])('a box %s: site-wide is %s', (_name, siteWide, html, url = HERE) => {
  expect(isSiteSearch(formsOf(pageFromText(html, url))[0]!, { columns })).toBe(siteWide);
});

test("a lone box is the page's own, until it turns up on another page", () => {
  const [form] = formsOf(pageFromText(`<h1>Luvat</h1>${box('/haku')}`, HERE));
  expect(isSiteSearch(form!)).toBe(false);
  expect(isSiteSearch(form!, { otherPages: [pageFromText(box('/haku'), 'https://town.example/')] })).toBe(true);
});

const menu = (method: string, caption: string, choices: string, more = '') =>
  `<form method=${method}>${more}<select name=v>${choices
    .split(' ')
    .map((label) => `<option>${label}`)
    .join('')}</select><button>${caption}</button></form>`;

test("the page's select comes first, then its rival, then one copy of the site's box", () => {
  const html = `<header>${box('/haku')}</header><div hidden>${box('/haku')}</div><main>${LIST}
    ${box('', 'Yritys')}${menu('get', 'Dangos', 'Conwy Powys')}</main>`;
  const ranked = rankSearchForms(pageFromText(html, HERE), { columns });
  expect(ranked.map(({ form, siteWide, rival }) => [form.index, siteWide, rival])).toEqual([
    [2, false, false],
    [3, false, true],
    [0, true, false],
  ]);
});

test.each([
  ['in any language', 'search', menu('get', 'Dangos', 'Conwy Powys')],
  ['that posts a year', 'search', menu('post', 'Dangos', '2023 2024')],
  ['that posts with OK', 'search', menu('post', 'OK', 'Conwy Powys')],
  ['that posts to a record', 'other', menu('post', 'OK', 'Open Closed', route('7'))],
  ['that posts with a caption that is not understood', 'other', menu('post', 'Gosod', 'Agored Caeedig')],
  ['of quantities', 'other', menu('get', 'OK', '1 2 3')],
])('a select and a button %s is "%s"', (_name, kind, html) => {
  const judgment = judgeForm(formsOf(pageFromText(html, HERE))[0]!);
  expect(judgment).toMatchObject(kind === 'search' ? { kind, submittable: true } : { kind });
});
