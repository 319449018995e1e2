/** A piece of JavaScript. A string's text is its value, without quotes or escapes. */
export interface Token {
  kind: 'string' | 'number' | 'name' | 'mark';
  text: string;
}

const TOKEN =
  /\/\/.*|<!--.*|\/\*[^]*?(?:\*\/|$)|(?<string>"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?)|(?<number>\d+(?:\.\d+)?)|(?<name>[\p{L}_$][\p{L}\d_$]*)|(?<mark>[=!]==?|\+\+|--|[-+<>]=|&&|\|\||\S)/gu;

function unquote(literal: string): string {
  return literal
    .slice(1, -1)
    .replace(/\\(?:u([\da-f]{4})|x([\da-f]{2})|(.))/gi, (_escape, long?: string, short?: string, plain?: string) => {
      return plain ?? String.fromCharCode(Number.parseInt(long ?? short ?? '', 16));
    });
}

export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  for (const { groups = {} } of source.matchAll(TOKEN)) {
    if (groups.string) tokens.push({ kind: 'string', text: unquote(groups.string) });
    else if (groups.number) tokens.push({ kind: 'number', text: groups.number });
    else if (groups.name) tokens.push({ kind: 'name', text: groups.name });
    else if (groups.mark) tokens.push({ kind: 'mark', text: groups.mark });
  }
  return tokens;
}
