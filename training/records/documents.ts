import type { Writer } from './filler.ts';

/** One entry of a made-up register. */
export interface Filing {
  number: string;
  name: string;
  date: string;
  href: string;
  /** Its markup, once it has been written. */
  markup: string;
}

/** How a register writes a group of entries: what stands before and after them, and each one. */
interface Style {
  open: string;
  close: string;
  item: (filing: Filing) => string;
  /** For a table: its number of columns. */
  width?: number;
}

const MONTHS = 'January February March April May June July August September October November December'.split(' ');

/** Writes the days of one register, each earlier than the last. */
export function createCalendar(write: Writer): (step: number) => { date: string; month: string; year: string } {
  let time = Date.UTC(write.between(2005, 2025), write.between(0, 11), 20);
  const format = write.pick(['M d, y', 'M d, y', 'd M y', 'm/d/y', 'd.m.y', 'y-m-d']);
  return (step) => {
    time -= step * 86_400_000;
    const [year = '', month = '', day = ''] = new Date(time).toISOString().slice(0, 10).split('-');
    const parts: Record<string, string> = { y: year, m: month, d: day, M: MONTHS[Number(month) - 1] ?? '' };
    return { date: format.replace(/\w/g, (letter) => parts[letter] ?? ''), month: `${parts.M} ${year}`, year };
  };
}

export function createFiler(write: Writer): (date: string) => Filing {
  const pattern = write.pick([
    '##-####',
    'S##A####',
    '20## XY ###',
    'No. #####',
    '20##-UP-###',
    '####/20##',
    'AC#####',
  ]);
  const address = write
    .pick([
      '/files/20/N.pdf',
      '/files/20/N.pdf',
      'N.pdf',
      '/docs/W-N.pdf',
      '/media/N/download',
      '/audio/N.mp3',
      '/W.aspx?id=N',
      '/case/N',
      '/node/N',
      '/W/get?n=N',
    ])
    .replace('W', write.word());
  const longest = write.pick([2, 3, 6]);
  return (date) => ({
    number: pattern.replace(/#/g, () => String(write.between(1, 9))),
    name: `${write.words(1, longest)} v. ${write.words(1, longest)}`,
    date,
    href: address.replace('N', String(write.between(1e4, 1e7))),
    markup: '',
  });
}

/** Writes an entry's values, one of them as its link. Some entries have a second document. */
function valuesOf(write: Writer, isDated: boolean): (filing: Filing) => string[] {
  const linked = write.pick(['number', 'number', 'name', 'name', 'both', 'apart']);
  const [dateFirst, nameFirst, hasJudge] = [write.chance(0.4), write.chance(0.3), write.chance(0.3)];
  const seconds = write.pick([0, 0, 0, 0.2, 1]);
  return ({ number, name, date, href }) => {
    const link = (text: string, to = href): string => `<a href="${to}">${text}</a>`;
    const pair = [linked === 'number' ? link(number) : number, linked === 'name' ? link(name) : name];
    const values = linked === 'both' ? [link(`${number} ${name}`)] : nameFirst ? pair.reverse() : pair;
    if (isDated) values.splice(dateFirst ? 0 : values.length, 0, date);
    if (hasJudge) values.push(write.words(1, 2));
    if (linked === 'apart') values.push(link('PDF'));
    if (seconds > 0) values.push(write.chance(seconds) ? link('Summary', href.replace(/\d{4}/, '$&1')) : '');
    return values;
  };
}

function tableStyle(write: Writer, values: (filing: Filing) => string[], sample: Filing): Style {
  const box = write.chance(0.1) ? '<td><input type="checkbox"></td>' : '';
  const width = values(sample).length + Number(box !== '');
  const [start, end] = write.pick([
    ['<th>', '</th>'],
    ['<th>', '</th>'],
    ['<td><b>', '</b></td>'],
    ['<td>', '</td>'],
    ['', ''],
  ]);
  const header = start ? `<tr>${write.times(width, () => start + write.word() + end)}</tr>` : '';
  const font = write.pick(['', '', '<font size="2">']);
  const notes = write.pick([0, 0, 0, 0, 0.3, 1]);
  const note = (): string => (write.chance(notes) ? `<tr><td colspan="${width}">${write.words(6, 40)}</td></tr>` : '');
  const cells = (filing: Filing): string =>
    values(filing)
      .map((value) => `<td>${write.chance(0.9) ? font : ''}${value}</td>`)
      .join('');
  return {
    open: `<table>${header}`,
    close: '</table>',
    item: (filing) => `<tr>${box}${cells(filing)}</tr>${note()}`,
    width,
  };
}

export function styleOf(write: Writer, isDated: boolean, sample: Filing): Style {
  const values = valuesOf(write, isDated);
  const separator = write.pick([' - ', ', ', ' ', '<br>']);
  const line = (filing: Filing): string => values(filing).filter(Boolean).join(separator);
  const flat = (filing: Filing): string => values(filing).filter(Boolean).join(' ');
  const summaries = write.pick([0, 0, 0.5, 1]);
  const summary = (tag: string): string => (write.chance(summaries) ? `<${tag}>${write.words(8, 60)}</${tag}>` : '');
  const labels = ['a', 'b', 'c', 'd', 'e', 'f'].map(() => write.word());
  const isLabelled = write.chance(0.5);
  const fields = (texts: string[]): string =>
    texts
      .map((text, at) =>
        text ? `<div class="field-${labels[at]}">${isLabelled ? `<span>${labels[at]}:</span> ` : ''}${text}</div>` : '',
      )
      .join('');
  const loose = (item: Style['item'], open = '', close = ''): Style => ({ open, close, item });
  const name = write.pick(['views-row', 'item', write.word()]);
  const shut = write.pick([' hidden', ' style="display:none"', ' class="collapse"']);
  const headed =
    (make: (first: string, rest: string[]) => string) =>
    (filing: Filing): string => {
      const [first = '', ...rest] = values(filing);
      return make(first, rest.filter(Boolean));
    };
  if (write.chance(0.35)) return tableStyle(write, values, sample);
  return write.pick([
    loose((filing) => `<li>${line(filing)}</li>`, '<ul>', '</ul>'),
    loose((filing) => `<li>${line(filing)}${summary('div')}</li>`, '<ul>', '</ul>'),
    loose((filing) => `<p>${line(filing)}</p>`),
    loose(
      (filing) =>
        `<div class="row">${values(filing)
          .map((value) => `<div class="col">${value}</div>`)
          .join('')}</div>`,
    ),
    loose((filing) =>
      write.pick(['<p>#</p>', '<p>#</p>', '<div>#</div>', '<ul><li>#</li></ul>']).replace('#', flat(filing)),
    ),
    loose((filing) => `<p>${line(filing)}</p>${summary('p')}`),
    loose((filing) => `${flat(filing)}<br>`, '<p>', '</p>'),
    loose((filing) => `${line(filing)}<br><br>`),
    loose((filing) => `<div class="${name}">${fields(values(filing))}${summary('p')}</div>`),
    loose(
      headed(
        (first, rest) =>
          `<div class="${name}"><h4><button>${first}</button></h4><div${shut}>${fields(rest)}${summary('p')}</div></div>`,
      ),
    ),
    loose(headed((first, rest) => `<h5>${first}</h5><p>${rest.join(separator)}</p>${summary('p')}`)),
    loose(
      headed((first, rest) => `<dt>${first}</dt><dd>${rest.join(separator)}</dd>`),
      '<dl>',
      '</dl>',
    ),
  ]);
}
