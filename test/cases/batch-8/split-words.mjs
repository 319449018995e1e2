// Rows pasted from a word processor have their words and numbers cut into several spans, and long numbers have a break
// hint in them. The user expects each as it reads, with no space put in.
export default (h) => {
  const r = h.random(8020);
  const all = h.times(63, () => ({
    key: `34D04-PL-${r.serial()}`,
    title: `${r.place()} v. ${r.firm()}`,
    court: `${r.place()} Superior Court`,
  }));
  const pasted = (text, at) =>
    `<p class="MsoNormal"><span lang="EN-US">${text.slice(0, at)}</span><span style="letter-spacing:-.1pt">${text.slice(at)}</span><o:p></o:p></p>`;
  const row = (e, i) =>
    h.tr(
      h.plain || i % 3 !== 1
        ? Object.values(e)
        : [e.key.replace('PL-', 'PL-<wbr>'), pasted(e.title, 3), pasted(e.court, 2)],
    );
  return {
    look: { name: 'Court of Appeals', nav: ['Arguments', 'Judges'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => `<h1>Reclassified decisions</h1>${h.table(['Cause number', 'Case', 'Lower court'], all.map(row))}`,
    },
  };
};
