// A Korean board whose page links all point at "#" and call a function, which puts the number in a hidden field and
// posts the search form. Numbers come in blocks of five. The user expects every notice.
export default (h) => {
  const r = h.random(1311);
  const jobs = ['도로 보수 공사', '급식 물품 구매', '청사 청소 용역', '하천 정비 사업'];
  const all = h
    .times(124, () => ({
      key: `2025-${r.serial()}`,
      title: `${r.pick(['솔내동', '가람면', '별뫼읍'])} ${r.pick(jobs)} 입찰 공고`,
      unit: r.pick(['회계과', '건설과', '환경과']),
      date: r.day('2025-01-02', '2025-11-28'),
    }))
    .sort(h.newestFirst);
  const page = (query, { form }) => {
    const q = { ...query, ...form };
    const hits = all.filter((n) => h.has(n.title, q.searchKeyword));
    const p = h.paged(hits, { page: q.pageIndex }, { path: '/', size: 10 });
    const plainly = (n) => `href="?pageIndex=${n}&amp;searchKeyword=${encodeURIComponent(q.searchKeyword ?? '')}"`;
    const to = (n, text) =>
      `<a ${h.plain ? plainly(n) : `href="#" onclick="fn_movePage(${n});return false;"`}>${text}</a>`;
    const low = p.page - ((p.page - 1) % 5);
    const numbers = h
      .times(5, (i) => low + i)
      .filter((n) => n <= p.pages)
      .map((n) => (n === p.page ? `<strong title="현재 페이지">${n}</strong>` : to(n, n)));
    const rows = p.items.map((n, i) => h.tr([hits.length - p.first - i + 1, n.key, n.title, n.unit, n.date]));
    return `<h1>입찰공고</h1><form name="listForm" method="post" action="/bid/list.do">
<input type="hidden" name="menuNo" value="200143"><input type="hidden" name="pageIndex" value="${p.page}">
<div class="board_search">${h.box('제목', 'searchKeyword', q)}
<input type="submit" value="검색" onclick="this.form.pageIndex.value=1"></div></form>
<p class="total">총 <em>${hits.length}</em>건 [${p.page}/${p.pages} 페이지]</p>
${h.table(['번호', '공고번호', '제목', '담당부서', '등록일'], rows, ' class="board_list"')}<div class="paging">
${low > 1 ? to(1, '[처음]') + to(low - 1, '[이전]') : ''} ${numbers.join(' ')}
${low + 5 <= p.pages ? to(low + 5, '[다음]') + to(p.pages, '[마지막]') : ''}</div>
<script>function fn_movePage(no) { document.listForm.pageIndex.value = no; document.listForm.submit(); }</script>`;
  };
  return {
    look: {
      lang: 'ko',
      name: '솔내군청',
      nav: ['민원안내', '군정소식', '정보공개'],
      footer: ['개인정보처리방침', '오시는 길'],
    },
    start: '/bid/list.do',
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page, '/bid/list.do': page },
  };
};
