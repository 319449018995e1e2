// A Korean board's page links call a function that posts a hidden form. Numbers come in blocks of five, and "다음" jumps
// to the next block, not the next page. Every notice should be a row.
export default (h) => {
  const r = h.random(5009);
  const all = h.times(126, () => ({
    key: `2025-${r.serial()}`,
    title: [r.pick(['도로', '공원', '하수도']), r.pick(['정비공사 입찰공고', '점용허가 고시', '보상계획 공고'])].join(
      ' ',
    ),
    office: r.pick(['건설과', '환경과', '도시계획과']),
  }));
  const page = (q, { form: f }) => {
    const p = h.paged(all, { page: f.pageIndex ?? q.pageIndex }, { path: '', size: 10 });
    const low = Math.floor((p.page - 1) / 5) * 5 + 1;
    const to = (n, text) =>
      `<a href="${h.plain ? `?pageIndex=${n}` : `#none" onclick="fn_link_page(${n}); return false;`}">${text}</a>`;
    const numbers = h.times(Math.min(5, p.pages - low + 1), (i) =>
      low + i === p.page ? `<strong>${p.page}</strong>` : to(low + i, low + i),
    );
    return `<h2>고시공고</h2><form name="listForm" method="post" action="/">
      <input type="hidden" name="bbsId" value="B0007"><input type="hidden" name="pageIndex" value="${p.page}"></form>
      ${h.table(
        ['공고번호', '제목', '담당부서'],
        p.items.map((e) => h.tr([e.key, h.link(e.key, e.title), e.office])),
      )}
      <div class="paging">${low > 1 ? to(low - 1, '이전') : ''} ${numbers.join(' ')}
      ${low + 5 <= p.pages ? to(low + 5, '다음') : ''}</div><script>
      function fn_link_page(pageNo) { document.listForm.pageIndex.value = pageNo; document.listForm.submit(); }
      </script>`;
  };
  return {
    look: { lang: 'ko', name: '한솔군청', nav: ['민원안내', '군정소식'], footer: ['개인정보처리방침'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
