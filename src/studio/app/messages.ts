// The library writes its messages for the command line. The studio has buttons and boxes for the same things.

const PHRASES: [RegExp, string][] = [
  [
    /Log in with .dredge login.,(?: or give the cookie of a login with --cookie, and| then)/,
    'Log in with your browser, give its cookie, and',
  ],
  [/yourself with `dredge login`/, 'in your browser and give its cookie'],
  [/(r)un (?:the same|the|this|its) command(?: again)?/gi, '$1un the harvest again'],
  [/The same command(?:, without --refresh,)?/, 'Another run'],
  [/a longer --delay/, 'more seconds between requests'],
  [/give them with --set or --queries/, 'pin each in a harvest of its own'],
  [/give (the fields that it needs|it) with --set(?: NAME=VALUE)?/, 'pin $1'],
  [/leave out --set /, 'do not pin '],
  [/, or name (?:another|a new) --store/, ''],
  [/Add an example from there with `dredge learn --from`/, 'Teach an example from there'],
  [/(?:A|a) full --refresh/, 'A refresh'],
  [/--(drop|rename|type|key) (?=names|would)/, 'The recipe’s “$1” '],
  [/the list that --list names/, 'the list that was chosen'],
  [/`dredge verify` may fail/, 'the proof may fail'],
  [/A map can give its type/g, 'Its type can be set in that harvest, under “Types and personal data”'],
  [/`dredge export` writes them/g, 'Download them from that harvest'],
];
const FOR_THE_TERMINAL = /(?:^|\s)--[a-z]|`dredge (?:inspect|explain|verify|login|learn|export)|right command/;

/** A message of the library's in the studio's terms, without the sentences that only a terminal could act on. */
export function inStudioWords(message: string): string {
  const reworded = PHRASES.reduce((text, [phrase, words]) => text.replace(phrase, words), message);
  return reworded
    .split(/(?<=\.)(?=\s)/)
    .filter((sentence) => !FOR_THE_TERMINAL.test(sentence))
    .join('')
    .trim();
}

/** A site's terms of use, word for word, from the message that asks for consent to them. */
export function termsIn(message: string): string {
  return message.replace(/ If you accept [^.]*--accept-terms\.$/, '');
}
