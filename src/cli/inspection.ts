import { counted } from '../core/describe.ts';
import { describeQuery, type Field } from '../core/query.ts';
import type { InspectedForm, InspectedList, Inspection } from '../index.ts';
import { renderTable } from './rows.ts';

/** The rest of a field's choices are in the JSON. */
const SHOWN_CHOICES = 4;
/** Later candidates are menus and footers. */
const SHOWN_LISTS = 5;
const INDENT = '  ';

const KINDS = {
  results: 'a page of results',
  empty: 'a page that found nothing',
  error: 'an error page',
  other: 'not a page of results',
};

function table(...[rows, columns]: Parameters<typeof renderTable>): string[] {
  const width = process.stdout.columns && process.stdout.columns - INDENT.length;
  return renderTable(rows, columns, width)
    .split('\n')
    .map((line) => INDENT + line);
}

function describePage({ url, kind, reason, message, total, range, cap, next, hasNext }: Inspection): string[] {
  const lines = [url, `Kind: ${KINDS[kind]}${reason ? ` (${reason})` : ''}`];
  if (message) lines.push(`It says: ${message}`);
  if (total) {
    const precision = total.precision === 'exact' ? '' : `${total.precision} `;
    const shown = range ? `, of which it shows ${range.first} to ${range.last}` : '';
    lines.push(`Stated total: ${precision}${counted(total.count, 'record')}${shown}`);
  }
  if (cap) lines.push(`It holds results back${cap.shown ? ` after the first ${cap.shown}` : ''}.`);
  if (hasNext) lines.push(`Next page: ${next ?? 'by posting a form'}`);
  return lines;
}

function describeChoices({ choices, accepts }: Field): string {
  if (!choices) return accepts?.type === 'textarea' || accepts?.type === 'search' ? 'text' : (accepts?.type ?? 'text');
  const shown = choices.slice(0, SHOWN_CHOICES).map(({ setting, label }) => {
    const value = [setting].flat().join();
    return value === '' || value === label ? label : `${value} (${label})`;
  });
  return `${choices.length}: ${shown.join(', ')}${choices.length > SHOWN_CHOICES ? ', …' : ''}`;
}

function describeRole({ hint, bound, required, leadsOn }: Field): string {
  return [hint, bound, required && 'required', leadsOn && 'posts back'].filter(Boolean).join(', ');
}

function describeSize({ fields, settings }: InspectedForm): string {
  const typed = fields.filter(({ choices }) => choices === null).length;
  const parts = [settings > 1 && counted(settings, 'setting'), typed > 0 && counted(typed, 'text box', 'text boxes')];
  return parts.filter(Boolean).join(' and ') || 'Nothing to filter by';
}

function describeForm(form: InspectedForm): string[] {
  const heading = `Form ${form.index}: ${form.kind}`;
  if (form.undecided) return [`${heading}. Not sent, as ${form.reason}. If it does search, give --form ${form.index}.`];
  if (!form.submittable) return [`${heading}. Never sent, as ${form.reason}.`];

  const lines = [
    `${heading}${form.chosen ? '. This is the one that a harvest uses.' : '. Safe to send.'}`,
    `${INDENT}${form.method} ${form.action}${form.button ? `, pressing "${form.button}"` : ''}`,
    INDENT + describeSize(form),
  ];
  if (Object.keys(form.pageSize).length > 0) lines.push(`${INDENT}Largest page: ${describeQuery(form.pageSize)}`);
  const rows = form.fields.map((field) => ({
    Name: field.name,
    Label: field.label,
    Role: describeRole(field),
    Takes: describeChoices(field),
  }));
  return rows.length > 0 ? [...lines, ...table(rows, ['Name', 'Label', 'Role', 'Takes'])] : lines;
}

function describeList({ list, records, place, chosen, columns, sample }: InspectedList): string[] {
  const heading = `List ${list}: ${counted(records, 'record')} at ${place}`;
  if (chosen) return [`${heading}. This is the one that is extracted.`, ...table(sample, columns)];
  return [heading, ...table(sample.slice(0, 1), columns).slice(2, 3)];
}

/** An inspection as a person reads it. It holds the site's text, so it must be made printable. */
export function describeInspection(inspection: Inspection): string {
  const { forms, lists } = inspection;
  const sections = [
    describePage(inspection),
    ...(forms.length > 0 ? forms.map(describeForm) : [['No forms.']]),
    ...(lists.length > 0 ? lists.slice(0, SHOWN_LISTS).map(describeList) : [['No lists.']]),
  ];
  return sections.map((lines) => lines.join('\n')).join('\n\n');
}
