import { html, raw } from 'hono/html';

/** HTML in which every value has been escaped. */
export type EscapedHtml = ReturnType<typeof html>;

const STYLE = `
* { box-sizing: border-box }
body { margin: 0; font: 15px/1.5 system-ui, sans-serif; color: #1c2b36; background: #f3f6f8 }
a { color: #0a5a8f }
header { background: #10344c; border-bottom: 4px solid #e0a526; color: #c9dbe8 }
header div, main, footer { max-width: 1060px; margin: 0 auto; padding: 14px 24px }
header div { display: flex; flex-wrap: wrap; gap: 4px 16px; align-items: baseline }
header a { color: #fff; font-size: 20px; font-weight: 650; text-decoration: none }
h1 { margin: 8px 0 14px; font-size: 24px }
h2 { margin: 24px 0 8px; font-size: 18px }
form, dl, .sheet { background: #fff; border: 1px solid #d5dee5; border-radius: 8px }
form { display: grid; grid-template-columns: repeat(auto-fit, minmax(170px, 1fr)); gap: 12px 16px; padding: 18px; align-items: end }
form .wide { grid-column: span 2 }
label, dt { display: block; margin-bottom: 2px; font-size: 13px; font-weight: 600; color: #42576a }
input, select, button { width: 100%; height: 36px; padding: 0 10px; font: inherit; border: 1px solid #8497a6; border-radius: 5px; background: #fff }
button { border: 0; background: #0a5a8f; color: #fff; font-weight: 600; cursor: pointer }
.note, .error { padding: 8px 14px; border-left: 4px solid #e0a526; background: #fdf5e0 }
.error { border-color: #b3261e; background: #fdecea }
.sheet { overflow-x: auto }
table { width: 100%; font-size: 14px; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 8px 11px; text-align: left }
th { font-size: 13px; color: #42576a; background: #e9eff3 }
td { border-top: 1px solid #e3e9ee }
.number { text-align: right }
.pager { display: flex; flex-wrap: wrap; gap: 6px; margin: 16px 0 }
.pager > * { padding: 4px 12px; border: 1px solid #d5dee5; border-radius: 5px; background: #fff; text-decoration: none }
.pager [aria-current] { background: #10344c; color: #fff }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 6px 32px; padding: 18px; align-items: baseline }
dd { margin: 0 }
footer { font-size: 13px; color: #566b7c }
`;

const DAY_FORMAT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

/** `2024-03-04` as `4 March 2024`. */
export function spellDay(iso: string): string {
  return DAY_FORMAT.format(new Date(iso));
}

/** A whole page of the site. */
export function layout(title: string, content: EscapedHtml): EscapedHtml {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} | Register of Vessels</title>
<style>${raw(STYLE)}</style>
</head>
<body>
<header><div><a href="/">Register of Vessels</a> <span>Skerrow Islands Maritime Authority</span></div></header>
<main>
<h1>${title}</h1>
${content}
</main>
<footer>This is a demonstration site. The islands, their ports and their vessels are made up.</footer>
</body>
</html>`;
}
