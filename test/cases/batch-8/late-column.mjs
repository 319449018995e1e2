// A list drawn by script has pending claims first. Their data has no outcome at all; that field first appears on the
// fourth page. The user expects it wherever the page shows it.
export default (h) => {
  const r = h.random(8024);
  const all = h.times(86, (i) => ({
    ref: `CL-${r.serial()}`,
    claimant: r.firm(),
    ...((h.plain || i >= 64) && { decision: { outcome: r.pick(['Upheld', 'Dismissed', 'Settled']) } }),
  }));
  const page = `<h1>Procurement complaints</h1><div id="out"></div><button id="onward">Next</button><script>
    async function show(page) {
      const { content, last } = await (await fetch('/api/complaints?page=' + page)).json();
      out.innerHTML = content.map((e) => '<article><h3>' + e.claimant + '</h3><p>' + e.ref + '</p>' +
        (e.decision ? '<p>Outcome: ' + e.decision.outcome + '</p>' : '') + '</article>').join('');
      onward.disabled = last;
      onward.onclick = () => show(page + 1);
    }
    show(0);
    </script>`;
  return {
    look: { name: 'Public Contracts Review Board', nav: ['Complain', 'Rules'], footer: ['Contact'] },
    records: all.map((e) => ({ key: e.ref, values: { claimant: e.claimant, outcome: e.decision?.outcome } })),
    routes: {
      '/': () => page,
      '/api/complaints': (q) => {
        const from = (Number(q.page) || 0) * 20;
        return h.json({
          content: all.slice(from, from + 20),
          last: from + 20 >= all.length,
          totalElements: all.length,
        });
      },
    },
  };
};
