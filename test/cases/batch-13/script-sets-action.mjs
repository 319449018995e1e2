// A Turkish form with no submit button. Its "Sorgula" link runs a script that sets a hidden field and the form's
// address before sending it; sent as it stands, the form only comes back. The user expects every licence.
export default (h) => {
  const r = h.random(1307);
  const towns = ['Akçapınar', 'Gülyazı', 'Işıkdere', 'Söğütova'];
  const all = h.times(97, () => ({
    key: `LS/${r.serial()}`,
    name: `${r.place()} ${r.pick(['Akaryakıt', 'Enerji', 'Dağıtım'])} Ltd. Şti.`,
    town: r.pick(towns),
    date: r.day('2015-01-01', '2025-10-30').split('-').reverse().join('.'),
  }));
  const form = (q) => `<h1>Bayilik Lisansı Sorgulama</h1>
<form name="sorguForm" method="post" action="${h.plain ? '/lisans/liste.jsp' : '/'}">
<input type="hidden" name="islem" value="${h.plain ? 'listele' : ''}"><table class="formTablo">
<tr><td>${h.box('Unvan', 'unvan', q)}</td><td>${h.select('İlçe', 'ilce', [['', 'Tümü'], ...towns], q.ilce)}</td></tr>
</table><div class="butonlar">${
    h.plain
      ? '<button>Sorgula</button>'
      : '<a class="btn btn-primary" href="#" onclick="sorgula(); return false;">Sorgula</a>'
  }
<a class="btn" href="javascript:document.sorguForm.reset()">Temizle</a></div></form><script>
function sorgula() {
  var f = document.sorguForm;
  f.islem.value = 'listele';
  f.action = '/lisans/liste.jsp';
  f.submit();
}
</script>`;
  return {
    look: {
      lang: 'tr',
      name: 'Gülyazı Piyasa Denetim Kurulu',
      nav: ['Kurumsal', 'Mevzuat', 'Duyurular'],
      footer: ['Gizlilik', 'Site Haritası', 'İletişim'],
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => form({}),
      '/lisans/liste.jsp': (_, { form: q }) => {
        if (q.islem !== 'listele') return form({});
        const hits = all.filter((l) => h.has(l.name, q.unvan) && (!q.ilce || l.town === q.ilce));
        const rows = hits.map((l) => h.tr([l.key, l.name, l.town, l.date]));
        return `${form(q)}<p>Toplam ${hits.length} kayıt bulundu.</p>
${h.table(['Lisans No', 'Unvan', 'İlçe', 'Başlangıç Tarihi'], rows)}`;
      },
    },
  };
};
