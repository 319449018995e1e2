// A Ukrainian register is in windows-1251, which only a meta element names. Its names use the letters that Russian
// lacks. The user expects the text that a browser shows.
export default (h) => {
  const r = h.random(10140);
  const look = {
    name: 'Реєстр нотаріусів',
    lang: 'uk',
    nav: ['Головна', 'Новини', 'Реєстри'],
    footer: ['Мапа сайту', 'Контакти'],
  };
  const all = h.times(68, () => ({
    key: String(r.serial()),
    name: `${r.pick(['Ґудзь', 'Євтушенко', 'Їжакевич', 'Білик'])} ${r.pick(['Ірина', 'Олексій', 'Євгенія'])}`,
    office: `вул. ${r.pick(['Київська', 'Січова', 'Європейська'])}, № ${r.int(1, 80)}`,
  }));
  look.head = `<META HTTP-EQUIV="content-type" CONTENT="text/html;charset=${h.plain ? 'utf-8' : 'windows-1251'}">`;
  const entry = (x) => `<div class="notar"><b>${x.name}</b><br>Свідоцтво: ${x.key}<br>Адреса: ${x.office}</div><hr>`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: 'Попередня', next: 'Наступна' });
    const text = h.furnished(
      look,
      `<h1>Нотаріуси</h1><p>Знайдено: ${all.length}</p>${p.items.map(entry).join('')}${p.pager}`,
    );
    return { headers: { 'content-type': 'text/html' }, body: h.plain ? text : h.charset('windows-1251').bytes(text) };
  };
  const routes = { '/': page };
  return { look, records: all.map((x) => ({ key: x.key, values: { name: x.name, office: x.office } })), routes };
};
