import { describe, expect, test } from 'vitest';
import { formIn, PAGE_URL } from '../../test/support/forms.ts';
import { pageFromText } from '../html/page.ts';
import { chooseSearchForm, fieldsOf, judgeForm, searchButtonOf } from './index.ts';

const select = (name: string, ...labels: string[]) =>
  `<select name="${name}">${labels.map((label) => `<option>${label}`).join('')}</select>`;
const button = (caption: string, name = '') => `<input type=submit name="${name}" value="${caption}">`;
const post = (inner: string, attributes = '') => `<form method=post ${attributes}>${inner}</form>`;
const STATE = '<input type=hidden name=__VIEWSTATE value=x>';
const LOGIN = `User <input name=user> Password <input type=password name=pass>${button('Log in', 'btnLogin')}`;

describe('forms that are chosen as the search', () => {
  test.each([
    ['a bare keyword box', '<form><input name=q></form>'],
    [
      'a posted lookup under a heading',
      `<h1>Licence lookup</h1>${post(`Last name <input name=ln> First name <input name=fn>${button('Submit')}`)}`,
    ],
    [
      'a posted register with no word for searching',
      post(
        `County ${select('county', 'All', 'Ash')} Case number <input name=case> Filed from <input name=d1> to <input name=d2>${button('Submit')}`,
      ),
    ],
    [
      'a staff directory with an email box',
      post(`Name <input name=name> Email <input name=email> Phone <input name=phone>${button('Search')}`),
    ],
    [
      'a directory that says so only in its address',
      post(
        `Name <input name=name> Email <input name=email> Department ${select('dept', 'Any', 'Law')}${button('Go')}`,
        'action=/people/search',
      ),
    ],
    [
      'a posted check',
      `<h1>Verify a nurse</h1>${post(`Surname <input name=a> Forename <input name=b>${button('Verify')}`)}`,
    ],
    [
      'a posted register',
      `<h1>Hundeverzeichnis</h1>${post(`Rasse <input name=a> Jahr <input name=b>${button('Bitte')}`)}`,
    ],
    ['a posted "Register of"', `<h1>Register of orders</h1>${post(`District <input name=a>${button('Go')}`)}`],
    [
      'posted radio buttons that begin with "All"',
      post(
        `Ort <input name=a> <input type=radio name=b value=0>Alle <input type=radio name=b value=1>Aktiv${button('Absenden')}`,
      ),
    ],
    ['a lone select', `<form>County ${select('county', 'Ash', 'Birch')}${button('Go')}</form>`],
    [
      'a search of what its address names',
      `<form action=/pay>Year ${select('year', '2023', '2024')}${button('Search')}</form>`,
    ],
    ['a lone posted select', post(`County ${select('county', 'Ash', 'Birch')}${button('Show')}`)],
    [
      'a search for orders',
      post(`Order number <input name=order_no> Customer <input name=customer>${button('Order search')}`),
    ],
    [
      'a search of comments',
      `<form action=/comments><input name=text> Author <input name=user>${button('Search comments')}</form>`,
    ],
    [
      'a filter that updates',
      post(`Status ${select('status', 'open', 'closed')}${button('Update', 'update')}`, 'id=query'),
    ],
    [
      'a filter that is applied',
      `<form>Title <input name=title> Type ${select('type', '- Any -', 'Map')}${button('Apply')}</form>`,
    ],
    [
      'a table browser',
      `<form><input type=hidden name=username value=me><fieldset><legend>Search</legend>${select('where[0][col]', '', 'id')}${select('where[0][op]', '=', 'LIKE')}<input type=search name="where[0][val]"></fieldset>${button('Select')}</form>`,
    ],
    [
      'textareas as search boxes',
      post(`<table><tr><td>name<td><textarea name=f0></textarea></table>${button('Search')}`),
    ],
    ['the first step of a chain', post(`Court ${select('c', 'Civil', 'Family')}${button('Continue')}`)],
    [
      'a select that posts back',
      post(`${STATE}<select name=c onchange="__doPostBack('c','')"><option>Ash<option>Birch</select>`),
    ],
    ['a box with "New search" as its only button', `<form><input name=q>${button('New search')}</form>`],
    ['German', post(`Aktenzeichen <input name=az> Gericht ${select('g', 'Alle', 'Köln')}${button('Suchen')}`)],
    ['Portuguese', post(`Nome da parte <input name=nome> CPF <input name=cpf>${button('Consultar')}`)],
    ['Russian', post(`Фамилия <input name=f>${button('Найти')}`)],
    ['Japanese', post(`登録番号 <input name=no>${button('登録番号検索')}`)],
    ['Arabic', post(`الاسم <input name=n>${button('بحث')}`)],
    [
      'a whole page with a login box',
      post(`${STATE}<div id=header>${LOGIN}</div><div>Name <input name=txtName>${button('Search')}</div>`),
    ],
  ])('%s', (_name, html) => {
    const page = pageFromText(html, PAGE_URL);
    expect(chooseSearchForm(page)?.index, judgeForm(formIn(html)).reason).toBe(0);
  });
});

describe('forms that are never sent', () => {
  test.each([
    ['a login', post(LOGIN)],
    ['a login by GET', `<form>${LOGIN}</form>`],
    ['a log-out button', post(button('Log out'))],
    ['a log-out address', `<form action=/account/logout>${button('OK')}</form>`],
    ['a newsletter by GET', `<form>Our newsletter <input name=email>${button('OK')}</form>`],
    [
      'a newsletter that shares a field with a link',
      `<form>Our newsletter <input name=email>${select('lang', 'en', 'fr')}${button('OK')}</form><a href="?lang=fr">fr</a>`,
    ],
    ['a newsletter in French', post(`Votre courriel <input name=adresse>${button('Valider')}`)],
    [
      'a contact form',
      post(`Name <input name=n> Email <input name=e> Message <textarea name=m></textarea>${button('Submit')}`),
    ],
    ['a basket', post(`<input type=hidden name=id value=7> <input name=qty value=1>${button('In den Warenkorb')}`)],
    [
      'a poll',
      post(`<input type=radio name=answer value=1> Yes <input type=radio name=answer value=2> No ${button('Submit')}`),
    ],
    ['an editor', post(`Title <input name=title value=Old>${button('Update')}`)],
    [
      'a bulk action',
      post(`${select('action', '---', 'Delete selected')}${button('Go')}<input type=checkbox name=id value=1>`),
    ],
    [
      'ticked rows beside Delete',
      post(`<input type=checkbox name=id value=1>${button('Flag')}${button('Delete')}`, 'id=results'),
    ],
    ['a hidden command', `<form><input type=hidden name=action value=delete><input name=q>${button('Go')}</form>`],
    ['a hidden method', post(`<input type=hidden name=_method value=PUT><input name=q>${button('Go')}`)],
    ['saving a search', post(`Name <input name=query_name>${button('Save search')}`, 'action=/search')],
    ['search and replace', post(`<input name=search> <input name=with>${button('Search and replace')}`)],
    [
      'feedback on a search',
      post(`<textarea name=search_notes></textarea>${button('Submit')}`, 'action=/search/feedback'),
    ],
    ['a CAPTCHA', `<form action=/check>验证码 <input name=c>${button('OK')}</form>`],
    [
      'an SQL console that only its address names',
      `<form method=post action="?view=sql"><textarea name=query></textarea>${button('Go')}</form>`,
    ],
    ['an SQL console', post(`<textarea name=sql_query></textarea>${button('Run query')}`)],
    ['an upload', post(`<input type=file name=f> Title <input name=title>${button('Go')}`)],
  ])('%s', (_name, html) => {
    expect(judgeForm(formIn(html))).toMatchObject({ submittable: false, undecided: false });
  });

  test.each([
    ['a field named as a sign-up is', `<form>Registration number <input name=n>${button('Apply')}</form>`],
    ['a field named as a purchase is', `<form>Order number <input name=n>${button('Submit')}</form>`],
    [
      'a button that could save, which links repeat',
      `<form>Name <input name=n>${button('Update')}</form><a href="?n=&p=2">2</a>`,
    ],
  ])('but not a filter with %s', (_name, html) => {
    expect(judgeForm(formIn(html)).submittable).toBe(true);
  });

  test('a posted form with no sign either way waits for the user to name it', () => {
    expect(judgeForm(formIn(post(`<input name=x1>${button('OK')}`)))).toMatchObject({
      submittable: false,
      undecided: true,
    });
  });
});

describe('choosing among forms', () => {
  const choose = (html: string) => chooseSearchForm(pageFromText(html, PAGE_URL))?.index;
  const siteBox = `<header><form action=/search><input type=search name=q>${button('Search')}</form></header>`;

  test("takes the page's own search before the site's box", () => {
    expect(choose(`${siteBox}${post(LOGIN)}${post(`Name <input name=name>${button('Find')}`)}`)).toBe(2);
  });

  test("takes the site's box when there is no other", () => {
    expect(choose(post(LOGIN) + siteBox)).toBe(1);
  });

  test('passes over a search of another site', () => {
    expect(choose(`<form action=https://engine.test/search><input name=q></form>${siteBox}`)).toBe(1);
  });

  test.each([
    ['a language menu', `<form>${select('lang', 'English', 'Deutsch')}${button('Go')}</form>`],
    ['a sort menu', `<form>Sort by ${select('sort', 'Name', 'Date')}${button('Go')}</form>`],
    ['a page jump', `<form>Page <input name=page value=1>${button('Go')}</form>`],
  ])('does not take %s for a search', (_name, html) => {
    expect(choose(html)).toBeUndefined();
  });
});

describe('the button that is pressed', () => {
  test("is the page's own Submit beside a filter, and not that of a message", () => {
    const header = `${STATE}<div id=header><input name=q>${button('Search', 'site')}</div>`;
    const pressedIn = (main: string) =>
      searchButtonOf(formIn(post(`${header}<div>${main}${button('Submit', 'main')}</div>`)))?.name;
    expect(pressedIn(`Name <input name=n> County ${select('c', 'All', 'Ash')}`)).toBe('main');
    expect(pressedIn('Message <textarea name=m></textarea>')).toBe('site');
  });

  test('is not one whose script asks for a change', () => {
    const html = post(
      `<input type=hidden name=cmd><input name=q><input type=submit value=Go onclick="this.form.cmd.value='delete'">`,
    );
    expect(searchButtonOf(formIn(html))).toBeNull();
  });

  test('is not a cookie banner’s, Clear or Delete', () => {
    const others = ['Accept all cookies', 'Clear search', 'New search', 'Delete selected', 'Advanced search'].map(
      (caption) => button(caption),
    );
    const form = formIn(post(`${STATE}${others.join('')}<input name=q>${button('Go', 'go')}`));
    expect(searchButtonOf(form)?.name).toBe('go');
    expect(judgeForm(form).submittable).toBe(true);
  });

  test("in a form around the whole page is the main search's, whose fields alone are offered", () => {
    const form = formIn(
      post(`${STATE}<div id=header><div><input name=siteQuery>${button('Search', 'site')}</div><div>${LOGIN}</div></div>
        <div>Name <input name=name> Court ${select('court', 'All', 'North')}${button('Search', 'main')}</div>
        <div>Newsletter <input name=address>${button('Subscribe')}</div>`),
    );
    expect(searchButtonOf(form)?.name).toBe('main');
    expect(fieldsOf(form).map(({ name }) => name)).toEqual(['name', 'court']);
  });
});

test('a form that only says where to go on in a list is not the search', () => {
  const { page } = formIn(
    `<form>${button('Show')}<input name=numRows value=30> rows from <input name=startRow value=30></form>`,
  );
  expect(chooseSearchForm(page)).toBeNull();
});

test.each([
  ['with another button', `<form action=/pay>${select('year', '2023', '2024')}${button('Go')}</form>`],
  [
    'with hidden state',
    `<form action=/pay><input type=hidden name=bill value=7><input name=q>${button('Search')}</form>`,
  ],
  ['that posts', post(`<input name=q>${button('Search')}`, 'action=/pay')],
  ['whose address destroys', `<form action=/delete><input name=q>${button('Search')}</form>`],
])('a command in the address still forbids a form %s', (_name, markup) => {
  expect(judgeForm(formIn(markup)).submittable).toBe(false);
});

test.each([
  ['Register for the fair', 'Title <input name=a> Name <input name=b>', 'Submit'],
  ['Tell us of a pothole', 'Location <input name=a> Road <input name=b>', 'Submit'],
  ['Our prices', 'Name <input name=a> Phone <input name=b>', 'Get it'],
])('a posted form under "%s" has too few signs of a search to be sent', (heading, fields, caption) => {
  expect(judgeForm(formIn(`<h1>${heading}</h1>${post(fields + button(caption))}`)).submittable).toBe(false);
});
