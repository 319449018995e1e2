/** The ways that web frameworks write a session into an address. No such part ever names a record. */
const SESSION_IN_PATH = /;(?:jsessionid|phpsessid|sessionid)=[^/?#]*|\/\((?:[A-Z]\(\w+\))+\)(?=\/)/gi;
const SESSION_PARAMETER = /^(?:jsessionid|phpsessid|aspsessionid\w*|cfid|cftoken|oscsid|zenid)=/i;
const MAY_HOLD_SESSION = /sess|cfid|oscsid|zenid|\/\(/i;

export function isLink(text: string): boolean {
  return /^https?:\/\/\S+$/.test(text);
}

function split(link: string): { path: string; parameters: string[]; fragment: string } {
  const [, path = '', query = '', fragment = ''] = /^([^?#]*)\??([^#]*)(.*)$/s.exec(link) ?? [];
  return { path, parameters: query.split('&').filter(Boolean), fragment };
}

/** A link without the session that a framework wrote into it. */
export function withoutSession(link: string): string {
  if (!MAY_HOLD_SESSION.test(link)) return link;
  const { path, parameters, fragment } = split(link);
  const query = parameters.filter((parameter) => !SESSION_PARAMETER.test(parameter)).join('&');
  return path.replace(SESSION_IN_PATH, '') + (query && `?${query}`) + fragment;
}

/** A link's parts by name: `/3` for a segment of its path, `?id` for a parameter, `#` for the fragment. */
export function linkParts(link: string): Map<string, string> {
  const { path, parameters, fragment } = split(link);
  const parts = new Map(path.split('/').map((segment, index) => [`/${index}`, segment]));
  for (const parameter of parameters) {
    const [name = '', ...rest] = parameter.split('=');
    const earlier = parts.get(`?${name}`);
    parts.set(`?${name}`, (earlier === undefined ? '' : `${earlier}&`) + rest.join('='));
  }
  if (fragment) parts.set('#', fragment.slice(1));
  return parts;
}

/** What is left of a link without some of its parts: a text to compare, not an address. */
export function linkWithout(link: string, ignored: readonly string[]): string {
  if (ignored.length === 0) return link;
  return [...linkParts(link)].filter(([name]) => !ignored.includes(name)).join(' ');
}
