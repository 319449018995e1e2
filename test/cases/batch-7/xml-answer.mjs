// A Korean search drawn by script gets its rows as XML, fifteen at a time. Every permit should be a row.
export default (h) => {
  const r = h.random(7006);
  const all = h.times(71, () => ({
    no: `KP-${r.serial()}`,
    name: `${r.pick(['한빛', '새솔', '누리', '가람'])}${r.pick(['식품', '건설', '물산'])}`,
    city: r.pick(['수원시', '전주시', '포항시']),
  }));
  const read = h.plain
    ? 'const { total, rows } = await reply.json();'
    : `const xml = new DOMParser().parseFromString(await reply.text(), 'text/xml');
      const total = Number(xml.querySelector('totalCount').textContent);
      const rows = [...xml.querySelectorAll('item')].map((item) => [...item.children].map((e) => e.textContent));`;
  const page = `<h1>인허가 조회</h1><label>업체명 <input id="word"></label><button id="go">검색</button>
    <div id="out"></div><button id="onward" hidden>다음</button><script>
    async function show(pageNo) {
      const reply = await fetch('/selectList.do?' + new URLSearchParams({ word: word.value, pageNo }));
      ${read}
      out.innerHTML = '<p>총 ' + total + '건</p><table><tr><th>허가번호<th>업체명<th>소재지' +
        rows.map((cells) => '<tr><td>' + cells.join('<td>')).join('') + '</table>';
      onward.hidden = pageNo * 15 >= total;
      onward.onclick = () => show(pageNo + 1);
    }
    go.onclick = () => show(1);
    </script>`;
  return {
    look: { name: '지방행정 인허가', lang: 'ko', nav: ['소개', '공지사항'], footer: ['개인정보처리방침'] },
    records: all.map(({ no, ...values }) => ({ key: no, values })),
    routes: {
      '/': () => page,
      '/selectList.do': (q) => {
        const hits = all.filter((e) => h.has(e.name, q.word));
        const part = hits.slice(((q.pageNo || 1) - 1) * 15).slice(0, 15);
        if (h.plain) return h.json({ total: hits.length, rows: part.map(Object.values) });
        const items = part.map(
          (e) => `<item><no>${e.no}</no><name><![CDATA[${e.name}]]></name><city>${e.city}</city></item>`,
        );
        return {
          headers: { 'content-type': 'text/xml; charset=utf-8' },
          body: `<response><totalCount>${hits.length}</totalCount><items>${items.join('')}</items></response>`,
        };
      },
    },
  };
};
