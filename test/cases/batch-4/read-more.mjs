// A long summary is cut in the middle of a word, followed by dots and "Read more", which shows the rest from a hidden
// span. Short ones are whole. Each row should have its whole summary, with no dots or link text in it.
export default (h) => {
  const r = h.random(4019);
  const remedy = () =>
    r.next() < 0.7 ? ` It agreed to apologise and to pay £${r.int(100, 900)} to the tenant in ${r.place()}.` : '';
  const all = h.times(62, () => ({
    key: `OM${r.serial()}`,
    body: `${r.place()} Council`,
    summary: `The council ${r.pick(['lost a file', 'missed a deadline', 'gave wrong advice'])}.${remedy()}`,
  }));
  const folded = (text) =>
    h.plain || text.length < 50
      ? text
      : `${text.slice(0, 46)}<span class="dots">...</span><span class="rest" hidden>${text.slice(46)}</span>
      <a href="#" onclick="return unfold(this)">Read more</a>`;
  const script = `<script>function unfold(link) {
    link.parentNode.querySelector('.rest').hidden = false;
    link.parentNode.querySelector('.dots').remove();
    link.remove();
    return false;
  }</script>`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/' });
    const rows = p.items.map((e) => h.tr([e.key, e.body, folded(e.summary)]));
    return `<h1>Upheld complaints</h1>${h.table(['Case', 'Authority', 'Summary'], rows)}${p.pager}${script}`;
  };
  return {
    look: { name: 'Local Services Ombudsman', nav: ['Complain', 'Reports'], footer: ['Privacy'] },
    never: ['Read more'],
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
