import { describe, expect, test } from 'vitest';
import { describeRequest, formIn, PAGE_URL } from '../../test/support/forms.ts';
import { pageFromText } from '../html/page.ts';
import { fieldsOf, isSafeLink, postBackOf, submit } from './index.ts';
import { controlIndexOf } from './control-index.ts';

const FORM = '<form name=f id=f method=post><input type=hidden name=page id=pageBox value=1>';

function elementIn(html: string, url = PAGE_URL) {
  const page = pageFromText(html, url);
  return [page, controlIndexOf(page).byId.get('it')!] as const;
}

function click(script: string, { inline = '', caption = '2' } = {}) {
  const html = `<script>${inline}</script>${FORM}<a id=it href="#" onclick="${script}">${caption}</a></form>`;
  return describeRequest(postBackOf(...elementIn(html)));
}

describe('scripts that send a form', () => {
  test.each([
    [`__doPostBack('grid','Page$2')`, 'page=1&__EVENTTARGET=grid&__EVENTARGUMENT=Page$2'],
    [
      `WebForm_DoPostBackWithOptions(new WebForm_PostBackOptions('next', '', true, '', '', false, true))`,
      'page=1&__EVENTTARGET=next&__EVENTARGUMENT=',
    ],
    [
      `mojarra.jsfcljs(document.getElementById('f'),{'f:next':'f:next','p':'2'},'');return false`,
      'page=1&f:next=f:next&p=2',
    ],
    [`if(typeof jsfcljs == 'function'){jsfcljs(document.forms['f'],'f:n,f:n','');}return false`, 'page=1&f:n=f:n'],
    [`return myfaces.oam.submitForm('f','f:next',null,[['p','2']]);`, 'page=1&f:_idcl=f:next&p=2'],
    [`PrimeFaces.addSubmitParam('f',{'f:n':'f:n'}).submit('f');return false;`, 'page=1&f:n=f:n'],
    [`submitForm('f',1,{event:'goto',value:'26'});return false`, 'page=1&event=goto&value=26'],
    [`document.f.page.value = 1 + 2 * 3; document.f.submit()`, 'page=7'],
    [`document.f.page.value=2;document.f.submit()`, 'page=2'],
    [`document.forms[0].elements['page'].value = '3'; document.forms[0].submit();`, 'page=3'],
    [`const f = document.querySelector('#f'); f.page.value = \`\${2 * 4}0\`; f?.requestSubmit()`, 'page=80'],
    [`document.f.page.value = -1; /['(]/.test(name); setTimeout(() => document.f.submit(), 0)`, 'page=-1'],
    [`$('#pageBox').val(4); $('#f').submit()`, 'page=4'],
  ])('%s', (script, body) => {
    expect(click(script)).toBe(`POST /app/start ${body}`);
  });

  test("a function of the page's own is followed", () => {
    const inline = `function go(n) { // turn the page
      var form = document.getElementById("f"); if (n < 1) { return; }
      form.page.value = (n - 1) * 20; form.action = "list?from=" + n; form.submit(); }
      function other() { document.f.page.value = 9; }`;
    expect(click('go(3)', { inline })).toBe('POST /app/list?from=3 page=40');
  });

  test('a function in a comment or a text is none, and an arrow is one', () => {
    const inline = `const go = (n) => { document.f.page.value = n; document.f.submit(); };
      /* function go(n) { location.href = 'old'; } */ var help = "function go(n) { location.href = 'text' }";`;
    expect(click('window.go(5)', { inline })).toBe('POST /app/start page=5');
  });

  test('a script may go to an address instead', () => {
    expect(click('go(2)', { inline: 'function go(n) { location.href = "list?p=" + n; }' })).toBe('GET /app/list?p=2');
  });

  test.each([
    ['a function from another file', 'turn(2)'],
    ['a value that is not known', 'document.f.page.value = pick(); document.f.submit()'],
    ['a value that depends on a test', 'if (late) document.f.page.value = 2; document.f.submit()'],
    ['a value that is added to', 'document.f.page.value++; document.f.submit()'],
    ['a value that depends on a test before it', 'late && (document.f.page.value = 2); document.f.submit()'],
    ['a script with an error', 'document.f.page.value = 2; document.f.submit('],
    ['endless recursion', 'again()'],
  ])('%s gives no request', (_name, script) => {
    expect(click(script, { inline: 'function again() { again(); again(); }' })).toBeNull();
  });

  test.each([
    [`__doPostBack('grid','Delete$2')`, '×'],
    [`__doPostBack('grid','Edit$2')`, '✎'],
    [`__doPostBack('top$lnkLogout','')`, '⏻'],
    [`__doPostBack('grid$ctl02','')`, 'Löschen'],
    [`if (confirm('Sure?')) __doPostBack('x','')`, '2'],
    [`document.f.action='remove.php';document.f.submit()`, '2'],
  ])('%s is not safe', (script, caption) => {
    expect(click(script, { caption })).toBeNull();
  });

  test('a select posts back with its choice and no button', () => {
    const html = `${FORM}<select id=it name=DropCounty onchange="javascript:setTimeout('__doPostBack(\\'DropCounty\\',\\'\\')', 0)">
      <option>a<option>b</select><input type=submit name=go value=Search>`;
    expect(fieldsOf(formIn(html))[0]?.leadsOn).toBe(true);
    expect(describeRequest(postBackOf(...elementIn(html), { DropCounty: 'b' }))).toBe(
      'POST /app/start page=1&DropCounty=b&__EVENTTARGET=DropCounty&__EVENTARGUMENT=',
    );
  });

  test('a link can be the search button', () => {
    const form = formIn(`${FORM}<input name=q><a href="javascript:__doPostBack('find','')">Search</a>`);
    expect(describeRequest(submit(form, { settings: { q: 'x' } }))).toBe(
      'POST /app/start page=1&q=x&__EVENTTARGET=find&__EVENTARGUMENT=',
    );
  });

  test("a button's script sets a field on the way", () => {
    const form = formIn(`${FORM}<input type=submit name=go value=Search onclick="this.form.page.value=0">`);
    expect(describeRequest(submit(form))).toBe('POST /app/start page=0&go=Search');
  });
});

describe('links', () => {
  const isSafe = (link: string, url?: string) => isSafeLink(...elementIn(link.replace('<a', '<a id=it'), url));

  test.each([
    '<a href="?q=delete&page=2&order=asc">Next</a>',
    '<a href="?paged=2">← 過去の投稿</a>',
    '<a href="/post/12">Post Office</a>',
    '<a href="/help/how-to-delete-a-file">How to delete a file</a>',
    '<a href="/register/book/7?action=view">Details</a>',
    '<a href="/leyes/ley-del-suelo">Ley del suelo</a>',
  ])('%s is safe', (link) => {
    expect(isSafe(link)).toBe(true);
  });

  test('the pages of a search for "delete" are safe', () => {
    expect(isSafe('<a href="/search/delete/2">2</a>', 'https://records.example/search?q=delete')).toBe(true);
  });

  test.each([
    '<a href="/admin/logout/">Bye</a>',
    '<a href="/x">Abmelden</a>',
    '<a href="index.php?title=Special:UserLogout">Me</a>',
    '<a href="?action=row_delete&id=2">2</a>',
    '<a href="?del=2">x</a>',
    '<a href="/items/2/edit">2</a>',
    '<a href="?add-to-cart=2">2</a>',
    '<a href="/items/2" data-method=delete>2</a>',
    '<a href="/x"><img src=a.png alt=削除></a>',
    '<a href="javascript:deleteRow(2)">2</a>',
  ])('%s is not', (link) => {
    expect(isSafe(link)).toBe(false);
  });
});
