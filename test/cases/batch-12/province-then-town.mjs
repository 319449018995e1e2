// A Spanish register of pharmacies. Choosing a province makes a script fetch its municipalities into a second list,
// which is empty until then. Both are required. The user expects the pharmacies of every municipality.
export default (h) => {
  const r = h.random(1102);
  const provinces = ['Alto Merín', 'Ribera Honda', 'Valdelosa'];
  const towns = [
    'Almendrón',
    'Peñaseca',
    'Torrelinde',
    'Fuenclara',
    'Villasoto',
    'Navalcierzo',
    'Puertollana',
    'Casaliebre',
    'Monteumbría',
    'Robledizo',
  ].map((name, i) => ({ id: String(310 + i * 7), name, of: (i % 3) + 1 }));
  const all = h.times(104, () => ({
    key: `OF-${r.serial()}`,
    name: `Farmacia ${r.place()}`,
    town: r.pick(towns),
    street: `${r.pick(['Calle del Horno', 'Avenida del Río', 'Plaza Vieja'])}, ${r.int(1, 90)}`,
    hours: r.pick(['Ordinario', 'Doce horas', 'Permanente']),
  }));
  const within = (province) => towns.filter((t) => String(t.of) === province);
  const none = ['', '-- Seleccione --'];
  const form = (q) => `<h1>Buscador de oficinas de farmacia</h1>${h.form(
    '/farmacias/buscar',
    [
      h.select('Provincia *', 'provincia', [none, ...provinces.map((name, i) => [i + 1, name])], q.provincia),
      h.select('Municipio *', 'municipio', [none, ...within(q.provincia).map((t) => [t.id, t.name])], q.municipio),
    ].slice(0, h.plain ? 1 : 2),
    'Buscar',
  )}<p class="nota">* Campos obligatorios</p><script>
document.getElementById('provincia').addEventListener('change', async (e) => {
  const lista = document.getElementById('municipio');
  if (!lista) return;
  lista.length = 1;
  const datos = await (await fetch('/farmacias/municipios?idProvincia=' + e.target.value)).json();
  for (const m of datos) lista.add(new Option(m.descripcion, m.codigo));
});
</script>`;
  return {
    look: {
      lang: 'es',
      name: 'Consejería de Salud de Valdelosa',
      nav: ['Ciudadanía', 'Profesionales', 'Trámites'],
      footer: ['Aviso legal', 'Accesibilidad', 'Contacto'],
    },
    records: all.map((f) => ({ key: f.key, values: { name: f.name, street: f.street, town: f.town.name } })),
    routes: {
      '/': form,
      '/farmacias/municipios': (q) => h.json(within(q.idProvincia).map((t) => ({ codigo: t.id, descripcion: t.name }))),
      '/farmacias/buscar': (q) => {
        const chosen = within(q.provincia).filter((t) => h.plain || t.id === q.municipio);
        if (chosen.length === 0) return `${form(q)}<p class="alert alert-danger">Rellene los campos obligatorios.</p>`;
        const hits = all.filter((f) => chosen.includes(f.town));
        const rows = hits.map((f) => h.tr([f.key, f.name, f.street, f.town.name, f.hours]));
        return `${form(q)}<h2>Se han encontrado ${hits.length} farmacias</h2>
${h.table(['N.º de registro', 'Nombre', 'Dirección', 'Municipio', 'Horario'], rows, ' class="table"')}`;
      },
    },
  };
};
