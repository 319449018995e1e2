import { InputError } from '../../core/errors.ts';
import type { Extent } from '../../html/tree.ts';
import type { MarkedPage } from './marked.ts';
import type { Delimiters, FieldRule, CueLayout } from '../wrapper.ts';
import { findByCues } from '../apply/find.ts';
import { sourceExtent } from '../spans/offsets.ts';
import { quoted } from '../wording.ts';
import { type LabelledSource, searchDelimiters } from './delimiter-search.ts';

const MAX_SPACES = 500;

function refusal(reason: string): InputError {
  return new InputError(`No delimiter wrapper fits these examples: ${reason}. Leave out --kind to learn a robust one.`);
}

/** An extent with the white space around it, which differs from record to record and is no part of any delimiter. */
function withSpaces(source: string, { start, end }: Extent): Extent {
  const before = /(?<=>)(?:\s|&nbsp;)+$/.exec(source.slice(Math.max(0, start - MAX_SPACES), start))?.[0] ?? '';
  const after = /^(?:\s|&nbsp;)+(?=<)/.exec(source.slice(end, end + MAX_SPACES))?.[0] ?? '';
  return { start: start - before.length, end: end + after.length };
}

function labelled({ view, rows }: MarkedPage, fields: FieldRule[]): LabelledSource {
  const records = rows.map((row) =>
    fields.map(({ name }) => {
      const [sample, second] = row.get(name) ?? [];
      const extent = sample && sourceExtent(sample.span, sample);
      if (second) throw refusal(`${quoted(name)} has several values in a record`);
      if (!extent) throw refusal(`some records have no ${quoted(name)}`);
      return sample.span.attribute ? extent : withSpaces(view.page.source, extent);
    }),
  );
  return {
    source: view.page.source,
    records: records.sort(([one], [other]) => (one?.start ?? 0) - (other?.start ?? 0)),
  };
}

/**
 * Learns delimiters. The search needs every record of a page labelled, since it must know where the list ends, so
 * the robust `layout` labels those that the user did not.
 */
export function learnDelimiters(layout: CueLayout, pages: MarkedPage[]): Delimiters {
  const { fields } = layout;
  const nested = fields.find(({ shared, reading }) => shared || reading.separators);
  if (nested) throw refusal(`${quoted(nested.name)} ${nested.shared ? 'heads several records' : 'has several values'}`);
  const complete = pages.map(({ view, rows }) => ({ view, rows: layout.list ? findByCues(view, layout) : rows }));
  const found = searchDelimiters(complete.filter(({ rows }) => rows.length > 0).map((page) => labelled(page, fields)));
  if (!found.class) {
    const name = fields[found.field ?? -1]?.name;
    throw refusal(
      name
        ? `no one text stands on each side of every ${quoted(name)}. That takes a value in every record, and a column for each look-alike before it`
        : 'no text marks off the records from the rest',
    );
  }
  return {
    ...found,
    fields: fields.map(({ name, reading, known }, index) => ({
      name,
      left: '',
      right: '',
      ...found.fields[index],
      spelling: reading.attribute ? (reading.spelling ?? 'value') : undefined,
      base: reading.base,
      known,
    })),
  };
}
