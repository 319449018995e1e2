import { html } from 'hono/html';
import { layout, type EscapedHtml, spellDay } from './layout.ts';
import type { VesselInspection, Vessel } from './vessels.ts';

const EUROS = new Intl.NumberFormat('en', { style: 'currency', currency: 'EUR' });

function inspectionTable(inspections: VesselInspection[]): EscapedHtml {
  if (inspections.length === 0) return html`<p>This vessel has not been inspected yet.</p>`;
  const rows = inspections.map(
    ({ date, kind, outcome, fee }) =>
      html`<tr><td>${spellDay(date)}</td><td>${kind}</td><td>${outcome}</td><td class="number">${EUROS.format(fee)}</td></tr>`,
  );
  return html`<div class="sheet"><table>
<thead><tr><th>Date</th><th>Inspection</th><th>Outcome</th><th class="number">Fee</th></tr></thead>
<tbody>${rows}</tbody>
</table></div>`;
}

/** One vessel's particulars, and its inspections. */
export function vesselPage(vessel: Vessel): EscapedHtml {
  const particulars = Object.entries({
    'Official number': vessel.number,
    Type: vessel.type,
    'Home port': vessel.port,
    'Length (m)': vessel.length.toFixed(1),
    'Call sign': vessel.callSign,
    'Year built': vessel.built,
    Hull: vessel.hull,
    Registered: spellDay(vessel.registered),
    Status: vessel.status,
  }).filter(([, value]) => value !== null);
  return layout(
    vessel.name,
    html`<dl>${particulars.map(([label, value]) => html`<dt>${label}</dt><dd>${value}</dd>`)}</dl>
<h2>Inspections</h2>
${inspectionTable(vessel.inspections)}
<p><a href="/">New search</a></p>`,
  );
}
