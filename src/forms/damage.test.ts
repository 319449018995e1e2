import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formIn, PAGE_URL } from '../../test/support/forms.ts';
import { DredgeError, LimitError } from '../core/errors.ts';
import { pageFromText } from '../html/page.ts';
import { MAX_OPTIONS } from './form.ts';
import { chooseSearchForm, fieldsOf, formsOf, judgeForm, pageSizeOf, postBackOf, submit } from './index.ts';
import { controlIndexOf } from './control-index.ts';

const SOUND = `<base href="/b/"><script>function go(n){var f=document.forms['f'];f.p.value=(n-1)*2;f.submit()}</script>
<table><form name=f id=f method=post enctype=multipart/form-data accept-charset=euc-jp action="find?x=1"><tr><td>Name<td>
<input name=q dirname=d><input type=hidden name=p value=1><label>Court<select name=c onchange="go(this.value)">
<optgroup><option value="">All<option selected>Nörth</select></label><input type=range name=r min=1 step=2>
<input type=radio name=__proto__ value=a checked><textarea name=constructor>x</textarea><select name=limit><option>10<option>50</select>
<a id=it href="javascript:__doPostBack('g','Page$2')">2</a><button name=b onclick="go(2)">Search</button></form></table>`;

const DEBRIS = [
  ...'<>"\'()[]{}%\\\0\ud800'.split(''),
  '<form>',
  '</form>',
  '<select>',
  '<table>',
  '<svg>',
  '<template>',
  ' form=f ',
  'http://[',
  'mailto:',
];

const damagedPages = fc
  .array(fc.record({ at: fc.nat(SOUND.length), cut: fc.nat(20), put: fc.constantFrom('', ...DEBRIS) }), {
    maxLength: 8,
  })
  .map((edits) => edits.reduce((html, { at, cut, put }) => html.slice(0, at) + put + html.slice(at + cut), SOUND));

/** Does all that a harvest does with a page's forms, and gives the addresses that it would ask for. */
function useForms(html: string, text: string) {
  const page = pageFromText(html, PAGE_URL);
  chooseSearchForm(page);
  const { controls, byId } = controlIndexOf(page);
  const postBacks = [...controls, ...byId.values()].flatMap((element) => postBackOf(page, element) ?? []);
  const submissions = formsOf(page).map((form) => {
    judgeForm(form);
    const typed = Object.fromEntries(fieldsOf(form).map(({ name }) => [name, text]));
    return submit(form, { settings: { ...typed, ...pageSizeOf(form) } });
  });
  return [...postBacks, ...submissions].map(({ url }) => url);
}

test('a damaged form gives requests to web addresses, or a clear error', () => {
  const holds = (html: string, text: string) => {
    try {
      return useForms(html, text).every((url) => /^https?:$/.test(new URL(url).protocol));
    } catch (error) {
      if (error instanceof DredgeError) return true;
      throw error;
    }
  };
  expect(useForms(SOUND, 'x')).toHaveLength(4);
  fc.assert(fc.property(damagedPages, fc.string({ unit: 'binary' }), holds), { seed: 20, numRuns: 150 });
});

test('a script that nests without end is given up', () => {
  const form = formIn(`<form><input type=button value=Search onclick="${'('.repeat(50_000)}">`);
  expect(postBackOf(form.page, form.buttons[0]!.element)).toBeNull();
});

test('more options than the limit are refused', () => {
  expect(() => formIn(`<form><select name=a>${'<option>'.repeat(MAX_OPTIONS + 1)}</select>`)).toThrow(LimitError);
});
