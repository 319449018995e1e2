import { createHash } from 'node:crypto';
import { counted } from '../core/describe.ts';
import type { OutputRow } from '../core/row.ts';
import type { Report } from '../index.ts';
import { printable } from './terminal.ts';

/** A record is named by this many of its values, each cut to this length. */
const NAME = { values: 3, characters: 80 };
const KINDS = { added: 'Added', changed: 'Changed', removed: 'Removed' };

/** Changes, with the report of the run that they lead up to. */
export interface ChangeDigest {
  report: Report;
  rows: OutputRow[];
}

const textsIn = (value: OutputRow[string] | undefined): string[] => [value ?? []].flat().map(String);
const oneLine = (text: string): string => printable(text.replace(/\s+/g, ' '));

/** What has changed in a row: a line for each column, and for each row of a child table. */
export function differencesIn(row: OutputRow, { childTables }: Report): string[] {
  return textsIn(row._changed).flatMap((column) => {
    const [old, now] = [textsIn(row[`_old_${column}`]), textsIn(row[column])];
    if (childTables.some(({ name }) => name === column))
      return [...old.map((item) => `${column}: − ${item}`), ...now.map((item) => `${column}: + ${item}`)];
    return `${column}: ${old.join('; ') || '(empty)'} → ${now.join('; ') || '(empty)'}`;
  });
}

function cellsIn(row: OutputRow): [column: string, text: string][] {
  return Object.entries(row).flatMap(([column, value]): [string, string][] => {
    const text = oneLine(textsIn(value).join('; '));
    return column.startsWith('_') || column === 'url' || !text ? [] : [[column, text]];
  });
}

function nameOf(row: OutputRow): string {
  const texts = cellsIn(row).map(([, text]) => Array.from(text).slice(0, NAME.characters).join(''));
  return texts.slice(0, NAME.values).join(' · ') || String(row._id);
}

function linkOf({ url }: OutputRow): string | null {
  const address = typeof url === 'string' ? URL.parse(url) : null;
  return address && /^https?:$/.test(address.protocol) ? address.href : null;
}

/** What there is to say besides a record's name: its differences, or else its other values. */
function linesOf(row: OutputRow, report: Report): string[] {
  if (row._change === 'changed') return differencesIn(row, report).map(oneLine);
  const rest = cellsIn(row).slice(NAME.values);
  return rest.length > 0 ? [rest.map(([column, text]) => `${column}: ${text}`).join('; ')] : [];
}

/** A site's text stays text: no emphasis, link, image or HTML. */
function escapeMarkdown(text: string): string {
  return oneLine(text)
    .replace(/[\\`*[\]<>|~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w+;)/gu, '\\$&')
    .replace(/^[-+#=]|(?<=^\d+)[.)](?= |$)/, '\\$&');
}

/** The changes as Markdown, and a warning after them. Nothing at all where there is neither. */
export function markdownOf({ report, rows }: ChangeDigest, warning: string | null): string {
  if (rows.length === 0 && !warning) return '';
  const sections = Object.entries(KINDS).flatMap(([kind, heading]) => {
    const items = rows
      .filter(({ _change }) => _change === kind)
      .map((row) => {
        const [name, link] = [escapeMarkdown(nameOf(row)), kind === 'removed' ? null : linkOf(row)];
        const lines = linesOf(row, report).map((line) => `\n  - ${escapeMarkdown(line)}`);
        return `- ${link ? `[${name}](<${link.replaceAll('\\', '%5C')}>)` : name}${lines.join('')}`;
      });
    return items.length > 0 ? `## ${heading}: ${counted(items.length, 'row')}\n\n${items.join('\n')}` : [];
  });
  const title = `# Changes at ${escapeMarkdown(report.url)}`;
  return `${[title, ...sections, ...(warning ? [escapeMarkdown(warning)] : [])].join('\n\n')}\n`;
}

function escapeMarkup(text: string): string {
  return oneLine(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** An id that is the same whenever the feed is written, so that a reader shows each entry once. */
function idOf(...parts: unknown[]): string {
  return `urn:sha256:${createHash('sha256').update(JSON.stringify(parts)).digest('hex')}`;
}

function entryOf(row: OutputRow, report: Report, at: number): string {
  const items = linesOf(row, report).map((line) => `<li>${escapeMarkup(line)}</li>`);
  const [, heading] = Object.entries(KINDS).find(([kind]) => kind === row._change) ?? [];
  return `  <entry>
    <id>${idOf(report.harvest, report.startedAt, row._change, row._id, at)}</id>
    <title>${heading}: ${escapeMarkup(nameOf(row))}</title>
    <updated>${report.endedAt}</updated>
    <link href="${escapeMarkup((row._change !== 'removed' && linkOf(row)) || report.url)}"/>
    <content type="html">${escapeMarkup(`<ul>${items.join('')}</ul>`)}</content>
  </entry>\n`;
}

/** An Atom feed (RFC 4287) with an entry for each change. The runs come latest first. */
export function atomOf(latest: Report, runs: ChangeDigest[]): string {
  const entries = runs.flatMap(({ report, rows }) => {
    // The rows of a child table share their record's id.
    const seen = new Map<unknown, number>();
    return rows.map((row) => entryOf(row, report, seen.set(row._id, (seen.get(row._id) ?? 0) + 1).get(row._id) ?? 0));
  });
  const updated = runs.find(({ rows }) => rows.length > 0)?.report.endedAt ?? latest.endedAt;
  return `<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>${idOf(latest.harvest)}</id>
  <title>Changes at ${escapeMarkup(latest.url)}</title>
  <updated>${updated}</updated>
  <link href="${escapeMarkup(latest.url)}"/>
  <author><name>Dredge</name></author>
${entries.join('')}</feed>\n`;
}
