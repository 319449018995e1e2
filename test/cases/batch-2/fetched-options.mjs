// A Mexican search needs a state and then a municipality. The second list is empty until a script fetches the options
// of the chosen state. The form itself is an ordinary one. Every school should be a row.
export default (h) => {
  const r = h.random(2008);
  const states = {
    'Sierra Alta': ['El Encinal', 'San Isidro', 'Peñón'],
    'Costa Brava': ['Las Garzas', 'Puerto Limón'],
    'Los Llanos': ['Mezquital', 'Tres Ríos', 'La Cañada'],
  };
  const towns = Object.entries(states).flatMap(([state, names], s) =>
    names.map((nombre, i) => ({ id: s * 100 + 101 + i, nombre, state })),
  );
  const all = towns.flatMap((town) =>
    h.times(r.int(5, 14), () => ({
      key: `DPR${r.serial()}`,
      town,
      name: [r.pick(['Primaria', 'Secundaria']), r.pick(['Amanecer', 'La Unión', 'Niños del Valle', 'Progreso'])].join(
        ' ',
      ),
      shift: r.pick(['Matutino', 'Vespertino']),
    })),
  );
  const first = ['', 'Seleccione…'];
  const form = `<h1>Directorio de escuelas</h1>${h.form(
    '/escuelas',
    [
      h.select('Entidad', 'entidad', [first, ...Object.keys(states)]),
      h.select('Municipio', 'municipio', [first, ...(h.plain ? towns.map((t) => [t.id, t.nombre]) : [])]),
    ],
    'Consultar',
  )}<script>
    document.getElementById('entidad').addEventListener('change', async (event) => {
      const towns = await (await fetch('/catalogo?entidad=' + encodeURIComponent(event.target.value))).json();
      const list = document.getElementById('municipio');
      list.length = 1;
      for (const town of towns) list.add(new Option(town.nombre, town.id));
    });</script>`;
  return {
    look: {
      lang: 'es-MX',
      name: 'Secretaría de Educación Regional',
      nav: ['Trámites', 'Becas'],
      footer: ['Aviso de privacidad'],
    },
    records: all.map(({ key, name, shift }) => ({ key, values: { name, shift } })),
    routes: {
      '/': () => form,
      '/catalogo': (q) => h.json(towns.filter((t) => t.state === q.entidad).map(({ id, nombre }) => ({ id, nombre }))),
      '/escuelas': (q) => {
        const hits = all.filter((e) => String(e.town.id) === q.municipio);
        if (hits.length === 0) return `${form}<p class="text-danger">Debe elegir una entidad y un municipio.</p>`;
        const rows = hits.map((e) => h.tr([e.key, e.name, e.shift, e.town.nombre]));
        return form + h.table(['Clave', 'Escuela', 'Turno', 'Municipio'], rows);
      },
    },
  };
};
