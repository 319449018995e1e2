import { expect, test } from 'vitest';
import { parseDelimited } from '../../extract/index.ts';
import { pageFromText } from '../../html/page.ts';
import { blankPage } from './blank.ts';

test('blanks a column of a CSV file, and leaves the same values in another', () => {
  const lines = Array.from({ length: 400 }, (_, at) => `K${at},"Mill, no. ${at}",${55_000 + at},${55_399 - at}`);
  const read = ({ source }) => {
    const rows = parseDelimited(source) ?? [];
    return {
      kept: JSON.stringify(rows.map(({ phone: _phone, ...kept }) => kept)),
      dropped: rows.map(({ phone }) => ({ column: 'phone', text: phone })),
    };
  };
  const page = pageFromText(['code,name,phone,fee', ...lines].join('\n'), 'http://site.test/mills.csv');
  const after = read(blankPage(page, read));
  expect(after.kept).toBe(read(page).kept);
  expect(after.dropped.filter(({ text }) => /\d/.test(text))).toEqual([]);
});
