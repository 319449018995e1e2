import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { type Browser, chromium, type Page as Tab } from 'playwright-core';
import { afterAll, beforeEach, expect, test } from 'vitest';
import type { HttpRequest } from '../src/core/http.ts';
import { formOf, isSubmitButton, postBackOf, submit } from '../src/forms/index.ts';
import { controlIndexOf } from '../src/forms/control-index.ts';
import { decodePage } from '../src/html/page.ts';
import { CHROMIUM, requireBrowser } from './support/browser.ts';
import { serve } from './support/server.ts';

interface Case {
  /** The element with the id `go` is pressed, with the keyboard. */
  html: string;
  charset?: 'windows-1252' | 'euc-jp';
  /** Typed into the box named `q` first. */
  typed?: string;
}

const GO = '<button id=go>Search</button>';
const AWKWARD_TEXT = 'é € 検索 😀 a+b&c=d%20 ~*!\'"';

const CASES: Record<string, Case> = {
  'every type of input': {
    html: `<form action="to?dropped=1#part"><input name=t value="a&#10;b"><input type=bogus name=u value=" x ">
      <input type=email name=e value=" a@b.example "><input type=number name=n value=1,5><input type=number name=m value=1e2>
      <input type=date name=d value=31/12/2020><input type=date name=d2 value=2020-12-31><input type=date name=d3 value=2021-02-30>
      <input type=datetime-local name=dt value="2020-12-31 10:00"><input type=time name=ti value=25:00>
      <input type=range name=r><input type=range name=r2 min=1 max=10 step=4 value=12><input type=color name=c value=#ABCDEF>
      <input type=file name=f><input type=hidden name=_charset_><input name=x dirname=x.dir><input value=nameless>
      <input type=reset name=no><input type=button name=no><input type=submit name=no><output name=no>1</output>
      <textarea name=a>\n\none\ntwo</textarea><input type=submit id=go name=s formnovalidate>`,
  },
  'boxes, radio buttons and selects': {
    html: `<form><input type=checkbox name=a checked><input type=checkbox name=a value=2><input type=checkbox name=b value="" checked>
      <input type=radio name=r value=1 checked><input type=radio name=r value=2 checked><input type=radio name=none>
      <select name=first><option disabled>x<option>  two \n words&nbsp;</select><select name=list size=3><option>x</select>
      <select name=last><option selected>1<option selected label=L>2</select><select name=off><option selected disabled>x<option>y</select>
      <select name=many multiple><option selected>1<optgroup disabled><option selected>2</optgroup><option selected>3</select>
      <select name=empty></select>${GO}`,
  },
  'disabled parts': {
    html: `<form><input name=a disabled><input name=b readonly value=1><fieldset disabled><legend><input name=c></legend>
      <legend><input name=d></legend><input name=e></fieldset><template><input name=f></template><p hidden><input name=g></p>${GO}`,
  },
  'a form opened between table rows': {
    html: `<table><form method=post action=to><tr><td><input name=a value=1><tr><td>${GO}</td></tr></form></table><input name=after>`,
  },
  'a form closed by its parent, and a nested one': {
    html: `<div><form action=outer><input name=a></div><input name=b><form action=inner><input name=c>${GO}</form><input name=d>`,
  },
  'the form attribute': {
    html: `<input name=before form=f><form id=f><input name=away form=g><input name=lost form=none></form>
      <form id=g><input name=lent form=f><button id=go form=f name=b value=1>Search</button></form>`,
  },
  'a base address': { html: `<base href="/deep/base/"><form action="../to"><input name=a>${GO}` },
  'no action under a base address': { html: `<base href="/deep/"><form method=POST><input name=a>${GO}` },
  "a button's overrides": {
    html: `<form action=no><input name=a value="1 2"><button id=go name=b formaction="to?k=1" formmethod=post>Search</button><input name=z>`,
  },
  "a button's own encoding": {
    html: '<form method=post><input name=a value="1 2"><button id=go formenctype=text/plain>Search</button>',
  },
  'an image button': { html: '<form><input type=image id=go name=find alt=Search><input name=a>' },
  'UTF-8': { html: `<form><input name=q><input name="ü []" value=1>${GO}`, typed: AWKWARD_TEXT },
  'windows-1252': {
    html: `<form method=post action="to?k=é"><input name=q><input name=é>${GO}`,
    charset: 'windows-1252',
    typed: AWKWARD_TEXT,
  },
  'EUC-JP': {
    html: `<form><input name=q><input type=submit id=go name=s value=検索>`,
    charset: 'euc-jp',
    typed: AWKWARD_TEXT,
  },
  'accept-charset': {
    html: `<form accept-charset="bogus Shift_JIS"><input name=q><input type=hidden name=_charset_>${GO}`,
    typed: AWKWARD_TEXT,
  },
  multipart: {
    html: `<form method=post enctype=MULTIPART/form-data><input name=q><input name='a"b&#10;c'><textarea name=t>1\n2</textarea><input type=file name=f>${GO}`,
    charset: 'euc-jp',
    typed: AWKWARD_TEXT,
  },
  'a button whose script sets a field and submits': {
    html: `<form method=post><input type=hidden name=p value=9><input type=submit id=go name=s value=Search
      onclick="this.form.p.value = 1; this.form.submit(); return false">`,
  },
  'a WebForms link': {
    html: `<form method=post id=f><input type=hidden name=__EVENTTARGET><input type=hidden name=__EVENTARGUMENT>
      <input type=hidden name=__VIEWSTATE value="/wE+Pw=="><input type=submit name=find value=Search>
      <script>function __doPostBack(t, a) { f.__EVENTTARGET.value = t; f.__EVENTARGUMENT.value = a; f.submit(); }</script>
      <a id=go href="javascript:__doPostBack(&#39;ctl00$grid&#39;,&#39;Page%242&#39;)">2</a></form>`,
  },
  "a page's own paging function": {
    html: `<script>function turn(n) { var f = document.list; f.start.value = (n - 1) * 25; f.action = 'to?p=' + n; f.submit(); }</script>
      <form name=list method=post><input type=hidden name=start><input name=q value=x></form><a id=go href="#" onclick="turn(3); return false">3</a>`,
  },
};

let browser: Browser | undefined;
let tab: Tab | undefined;
beforeEach(requireBrowser);
afterAll(() => browser?.close());

function encode(html: string, charset: Case['charset']) {
  if (charset === 'euc-jp') return createMultibyteEncoder(charset)(html);
  return Buffer.from(html, charset ? 'latin1' : 'utf8');
}

/** A request as text, with the one part that is free to differ, a multipart boundary, made the same. */
function comparable({ method, url, body, headers }: HttpRequest) {
  const type = headers?.['content-type'] ?? '';
  const text = `${method} ${url}\n${type}\n${Buffer.from(body ?? []).toString('latin1')}`;
  const boundary = /boundary=(.+)/.exec(type)?.[1];
  return boundary ? text.replaceAll(boundary, 'BOUNDARY') : text;
}

test.for(Object.entries(CASES))(
  'Chromium sends the same request for %s',
  { timeout: 60_000 },
  async ([, { html, charset, typed }]) => {
    const contentType = `text/html; charset=${charset ?? 'utf-8'}`;
    const bytes = encode(`<!doctype html><link rel=icon href="data:,">${html}`, charset);
    const site = await serve(() => ({ body: bytes, headers: { 'content-type': contentType } }));
    const address = `${site.url}app/start?from=here`;

    browser ??= await chromium.launch({ executablePath: CHROMIUM });
    tab ??= await browser.newPage();
    await tab.goto(address);
    if (typed) await tab.fill('[name=q]', typed);
    await Promise.all([tab.waitForEvent('load'), tab.press('#go', 'Enter')]);
    const { method, url, body, headers } = site.visits[1]!;
    const sent = { method, url: url.href, body, headers } as HttpRequest;

    const page = decodePage(bytes, address, contentType);
    const pressed = controlIndexOf(page).byId.get('go')!;
    const form = formOf(page, pressed);
    const button = form?.buttons.find((control) => control.element === pressed && isSubmitButton(control));
    const ours = button ? submit(form!, { button, settings: typed ? { q: typed } : {} }) : postBackOf(page, pressed)!;
    expect(comparable(ours)).toBe(comparable(sent));
    expect(ours.headers?.referer).toBe(headers.referer);
  },
);
