import { expect, test } from 'vitest';
import { renderTable } from './rows.ts';

test('columns line up, also under wide characters', () => {
  const rows = [
    { name: '東京', tags: ['a', 'b'] },
    { name: 'Oslo\nNord', tags: null },
  ];
  expect(renderTable(rows, ['name', 'tags'], 80).split('\n')).toEqual([
    'name       tags',
    '─────────  ────',
    '東京       a; b',
    'Oslo Nord',
  ]);
});

test('a table fits its width, and names the columns that do not', () => {
  const row = { id: '7', first: 'x'.repeat(90), second: 'y'.repeat(90), third: 'z'.repeat(90) };
  const lines = renderTable([row], Object.keys(row), 40).split('\n');
  expect(lines[2]).toBe(`7   ${'x'.repeat(16)}…  ${'y'.repeat(16)}…`);
  expect(lines[3]).toBe('No room for 1 more: third');
});

test('a site cannot send escape sequences to the terminal', () => {
  const table = renderTable([{ '\u009bname': '\u001b[2J\u202eevil' }], ['\u009bname', 'constructor'], 80);
  expect(table).not.toMatch(/[^\P{Cc}\n]|\u202e|function/u);
});
