import { ancestorsOf, attributeOf, type Part, seemsClosed } from '../outline/part.ts';

/** What authors call the parts of a page in tags, ids, classes and ARIA roles. These are English on most sites. */
const ROLE_NAMES = {
  results: /result|serp|\bhits?\b|listing/,
  item: /item|product|card|entry|record|\bpost|article|story|teaser|tile/,
  main: /main|content|primary/,
  menu: /\bnav|nav\b|menu|breadcrumb|toolbar|\btabs?\b|dropdown|header\b|masthead/,
  footer: /footer|contentinfo/,
  aside:
    /aside|side ?bar|\brail\b|widget|complementary|related|recommend|suggest|popular|trending|carousel|comments?\b/,
  filter: /facet|filter|refine|pagin|pager/,
  advert: /\bads?\b|advert|sponsor|promo/,
};

export type RegionRole = keyof typeof ROLE_NAMES;

const NO_ROLES: RegionRole[] = [];
const known = new WeakMap<Part, RegionRole[]>();

/** The roles that an element's names suggest. Those of `body` describe the page, so it has none. */
function rolesOf(part: Part): RegionRole[] {
  if (part.tag === 'body' || part.tag === 'html' || !part.node) return NO_ROLES;
  let roles = known.get(part);
  if (!roles) {
    const names = [part.tag, attributeOf(part, 'id'), attributeOf(part, 'role'), ...part.classes].join(' ');
    const words = names.replace(/(?<=[a-z])(?=[A-Z])|[_\d-]/g, ' ').toLowerCase();
    roles = (Object.keys(ROLE_NAMES) as RegionRole[]).filter((role) => ROLE_NAMES[role].test(words));
    known.set(part, roles);
  }
  return roles;
}

/** From 1 where the part itself has a role, falling with each level up to the nearest that has, to 0 where none has. */
export function nearness(lineage: Part[], role: RegionRole): number {
  const level = lineage.findIndex((part) => rolesOf(part).includes(role));
  return level < 0 ? 0 : 4 / (4 + level);
}

/** Whether a part is likely to be out of sight, with nothing to open it. */
export function seemsHidden(part: Part): boolean {
  return [part, ...ancestorsOf(part)].some(seemsClosed);
}

/** Whether a part is in sight as the page arrives, unlike a "No results" that waits for a script to show it. */
export function isInSight(part: Part): boolean {
  return ![part, ...ancestorsOf(part)].some((above) => above.folded || seemsClosed(above));
}
