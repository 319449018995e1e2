import { seededRandom } from '../../../src/core/random.ts';

export const COURTS = ['North', 'South', 'East', 'West', 'Harbour'];
export const STATUSES = ['Open', 'Closed', 'Stayed'];
const SYLLABLES =
  'ab ber cor dal el fen gar hol ing jes kel lor man nor os pel quin ros sten tor ul var wick yar zel'.split(' ');
const GOODS = `timber barley copper wool salt glass leather paper cider rope slate honey linen tallow flint
  pewter resin indigo cork marble canvas pepper walnut amber`.split(/\s+/);
const DISPUTES = 'unpaid spoiled late missing mislabelled overweight counterfeit damaged'.split(' ');

/** The cases of an imaginary court register. `change` gives the values that one site has differently. */
export function makeCases(count: number, change: (index: number) => object = () => ({})) {
  const random = seededRandom(count);
  const pick = (list) => list[Math.floor(random() * list.length)];
  return Array.from({ length: count }, (_, index) => {
    const name = pick(SYLLABLES) + pick(SYLLABLES) + pick(SYLLABLES);
    return {
      number: `CV-${10001 + index}`,
      party: name[0].toUpperCase() + name.slice(1),
      court: pick(COURTS),
      status: pick(STATUSES),
      filed: new Date(Date.UTC(2019, 0, 1 + Math.floor(random() * 1400))).toISOString().slice(0, 10),
      matter: `${pick(DISPUTES)} ${pick(GOODS)} and ${pick(GOODS)}`,
      ...change(index),
    };
  });
}

/** The cases that the usual parameters match. A site leaves out of its form those that it does not offer. */
export function matching(cases, params: URLSearchParams) {
  const given = (name) => params.get(name)?.trim().toLowerCase() || null;
  const tests = {
    court: (item, value) => item.court.toLowerCase() === value,
    status: (item, value) => item.status.toLowerCase() === value,
    party: (item, value) => item.party.toLowerCase().startsWith(value),
    from: (item, value) => item.filed >= value,
    to: (item, value) => item.filed <= value,
    q: (item, value) => value.split(/\s+/).every((word) => wordsOf(item).includes(word)),
  };
  const active = Object.entries(tests).filter(([name]) => given(name));
  return cases.filter((item) => active.every(([name, test]) => test(item, given(name))));
}

function wordsOf({ number, party, matter }) {
  return `${number} ${party} ${matter}`.toLowerCase().split(' ');
}
