import fc from 'fast-check';
import { expect, test } from 'vitest';
import { books, DESIGNS, pageWith } from '../../../test/support/catalogue.ts';
import { DredgeError } from '../../core/errors.ts';
import { describeWrapper, learnWrapper } from '../index.ts';
import { formatWrapper, parseWrapper } from '../../harvest/pages/wrapper-file.ts';
import { createWrapperReader } from '../../harvest/pages/wrapper-reader.ts';
import { restorePage } from '../teach/snapshot.ts';

const shelf = books(0, 4);
const page = pageWith(DESIGNS.table(shelf));
const examples = shelf.slice(0, 2).map((values) => ({ values }));

/** Passes if the work ends, or fails with a message meant for the user. */
async function expectResultOrClearError(work) {
  const error = await Promise.resolve()
    .then(work)
    .then(
      () => null,
      (thrown) => thrown,
    );
  expect(error instanceof DredgeError ? null : error).toBeNull();
}

function pathsIn(value, path = []) {
  if (typeof value !== 'object' || value === null) return [path];
  return [path, ...Object.entries(value).flatMap(([key, inner]) => pathsIn(inner, [...path, key]))];
}

const junk = fc.oneof(
  fc.constantFrom(undefined, null, '', 0, -1, 1e9, true, [], {}, '__proto__'),
  fc.jsonValue({ maxDepth: 1 }),
);

test.each(['robust', 'delimiters'])('a damaged %s wrapper gives a result or a clear error', async (kind) => {
  const text = formatWrapper(learnWrapper([{ page, examples }], { kind }).wrapper);
  const paths = pathsIn(JSON.parse(text)).filter((path) => path.length > 0 && path.at(-3) !== 'cues');
  const edited = fc.tuple(fc.constantFrom(...paths), junk).map(([path, value]) => {
    const data = JSON.parse(text);
    path.slice(0, -1).reduce((inner, key) => inner[key], data)[path.at(-1)] = value;
    return JSON.stringify(data);
  });
  const cutShort = fc.nat(text.length).map((length) => text.slice(0, length));
  const use = async (damaged) => {
    const wrapper = await parseWrapper(damaged);
    describeWrapper(wrapper);
    createWrapperReader(wrapper)(page);
    wrapper.lessons.map(restorePage);
  };
  const damage = fc.oneof({ arbitrary: edited, weight: 8 }, cutShort, fc.json());
  await fc.assert(
    fc.asyncProperty(damage, (damaged) => expectResultOrClearError(() => use(damaged))),
    { seed: 5, numRuns: 200 },
  );
});

test('any examples give a wrapper that can be read back, or a clear error', async () => {
  const onPage = fc.constantFrom(...shelf.flatMap(Object.values), 'Home', '/about', 'the', '$', '50', 'Title');
  const value = fc.oneof(
    { arbitrary: onPage, weight: 12 },
    fc.array(onPage, { maxLength: 3 }),
    fc.constant(null),
    fc.string(),
  );
  const row = fc.dictionary(fc.constantFrom('a', 'b', 'constructor', '_text', '2024'), value);
  const teach = async (rows, kind) => {
    const { wrapper } = learnWrapper([{ page, examples: rows.map((values) => ({ values })) }], { kind });
    const saved = await parseWrapper(formatWrapper(wrapper)).catch((error) => Promise.reject(new Error(error.message)));
    createWrapperReader(saved)(page);
  };
  const kinds = fc.constantFrom('robust', 'delimiters');
  const property = fc.asyncProperty(fc.array(row, { maxLength: 3 }), kinds, (rows, kind) =>
    expectResultOrClearError(() => teach(rows, kind)),
  );
  await fc.assert(property, { seed: 5, numRuns: 120 });
});

test('the file keeps no script and no form state of the page', () => {
  const secrets = '<script>const key = "hush-1"</script><form><input type="hidden" name="token" value="hush-2"></form>';
  const { wrapper } = learnWrapper([{ page: pageWith(secrets + DESIGNS.table(shelf)), examples }]);
  const kept = restorePage(wrapper.lessons[0]).source;
  expect(kept).toContain(shelf[3].title);
  expect(kept).not.toContain('hush');
});

test('a file of a later version says so', async () => {
  await expect(parseWrapper('{"format": "dredge-wrapper", "version": 2}', 'w.json')).rejects.toThrow(
    /w.json is of version 2/,
  );
});
