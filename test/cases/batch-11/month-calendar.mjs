// A council's meetings are shown only as a wall calendar: seven columns, a cell for each day, and none, one or more
// meetings in a cell. Links lead to the months before and after, as far as there are any. The user expects a row for
// each meeting, with its day, and not a row for each week.
export default (h) => {
  const r = h.random(1209);
  const bodies = ['City Council', 'Zoning Board', 'Library Trustees', 'Finance Committee', 'Tree Commission'];
  const months = h.times(12, (i) => `2025-${String(i + 1).padStart(2, '0')}`);
  const all = h
    .times(150, () => ({
      key: `M-${r.serial()}`,
      date: r.day('2025-01-02', '2025-12-19'),
      body: r.pick(bodies),
      time: r.pick(['9:30 AM', '2:00 PM', '5:30 PM', '7:00 PM']),
    }))
    .filter(({ date }) => new Date(date).getUTCDay() % 6 !== 0)
    .sort(h.newestFirst)
    .reverse();
  const short = (iso) => h.dayAndMonth(iso).replace(/( \w{3}).*/, '$1');
  const title = (month) => h.longDate(`${month}-01`).slice(2);
  const entry = (m) => `<div class="cal-event"><span class="cal-time">${m.time}</span>
<a class="cal-title" href="/record/${m.key}">${m.body}</a> <span class="cal-ref">${m.key}</span></div>`;
  const grid = (month) => {
    const first = new Date(`${month}-01`);
    const length = new Date(Date.UTC(2025, first.getUTCMonth() + 1, 0)).getUTCDate();
    const cell = (number) => {
      if (number < 1 || number > length) return '<td class="cal-blank"></td>';
      const iso = `${month}-${String(number).padStart(2, '0')}`;
      return `<td class="cal-day"><div class="cal-date">${short(iso)}</div>
${all
  .filter((m) => m.date === iso)
  .map(entry)
  .join('')}</td>`;
    };
    const weeks = h.times(
      Math.ceil((first.getUTCDay() + length) / 7),
      (week) => `<tr>${h.times(7, (day) => cell(week * 7 + day + 1 - first.getUTCDay())).join('')}</tr>`,
    );
    return h.table(['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'], weeks, ' class="cal-month" border="1"');
  };
  const list = (month) =>
    h.table(
      ['Day', 'Time', 'Body', 'Meeting'],
      all.filter((m) => m.date.startsWith(month)).map((m) => h.tr([short(m.date), m.time, m.body, h.link(m.key)])),
    );
  const page = (q) => {
    const at = months.includes(q.month) ? months.indexOf(q.month) : 11;
    const to = (month, text) => (month ? `<a href="/?month=${month}" title="${title(month)}">${text}</a>` : '');
    return `<h1>Public meetings</h1><div class="cal-nav">${to(months[at - 1], '« Previous month')}
<h2>${title(months[at])}</h2>${to(months[at + 1], 'Next month »')}</div>${(h.plain ? list : grid)(months[at])}`;
  };
  return {
    look: {
      name: 'City of Penholt',
      nav: ['Government', 'Departments', 'Pay a bill', 'How do I'],
      footer: ['Notify me', 'Accessibility', 'City Hall hours'],
    },
    records: all.map(({ key, date, body, time }) => ({ key, values: { body, time, day: short(date) } })),
    routes: { '/': page },
  };
};
