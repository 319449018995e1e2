import { unescape } from 'node:querystring';

/** Names of cookies and headers that hold a login, a session or a key. */
const SECRET_NAME = /sess|sid\b|token|auth(?!or(?!iz))|secret|passw|csrf|xsrf|jwt|ticket|credential|api.?key|remember/i;

/** Shorter values, and plain words, turn up in records by chance. */
const MIN_LENGTH = 8;
/** No plain word is this long, and a value of this length that mixes letters and digits is a token. */
const TOKEN_LENGTH = 16;
/** Shorter values are flags, such as `auth=1` and `session=false`. */
const MIN_PAIR_VALUE = 6;
/** A site may renew a cookie with every answer. Pages echo only its last few values. */
const VALUES_KEPT = 4;

/** A letter, so that markup, JSON and addresses stay well formed. */
const BLANK = 'x';

/** The values that must not be stored, and the means to blank them out. */
export interface Secrets {
  /** A cookie or header from the user. */
  addGiven(name: string, value: string): void;
  /** A cookie that the site set. `asked` gives the request's address and body: an echo of those is no secret. */
  addReceived(name: string, value: string, asked: () => string): void;
  redact(text: string): string;
  redactBytes(bytes: Uint8Array): Uint8Array;
}

/** A text to look for, and how much of its start is a name that stays. */
interface Needle {
  text: string;
  kept: number;
}

export function createSecrets(): Secrets {
  const given: Needle[] = [];
  const received = new Map<string, Map<string, Needle[]>>();
  let needles: Needle[] = [];

  function collect(): void {
    const fromSite = [...received.values()].flatMap((values) => [...values.values()].flat());
    // The longest goes first, since one secret may hold another.
    needles = [...given, ...fromSite].sort((left, right) => right.text.length - left.text.length);
  }

  return {
    addGiven(name, value) {
      given.push(...needlesFor(name, value, MIN_LENGTH));
      collect();
    },
    addReceived(name, value, asked) {
      const values = received.get(name) ?? new Map<string, Needle[]>();
      if (values.has(value)) return;
      const found = needlesFor(name, value, TOKEN_LENGTH);
      if (found.length === 0 || plain(asked()).includes(plain(value))) return;
      received.set(name, new Map([...values.set(value, found)].slice(-VALUES_KEPT)));
      collect();
    },
    redact(text) {
      const blank = (result: string, needle: Needle): string => result.replaceAll(needle.text, () => blanked(needle));
      return needles.reduce(blank, text);
    },
    redactBytes(bytes) {
      const original = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      let result = original;
      for (const { text, kept } of needles) {
        for (let at = result.indexOf(text); at !== -1; at = result.indexOf(text, at + text.length)) {
          if (result === original) result = Buffer.from(bytes);
          result.fill(BLANK, at + kept, at + Buffer.byteLength(text));
        }
      }
      return result === original ? bytes : result;
    },
  };
}

function blanked({ text, kept }: Needle): string {
  return text.slice(0, kept).padEnd(text.length, BLANK);
}

function plain(text: string): string {
  return unescape(text).replaceAll('+', ' ').toLowerCase();
}

/** What to blank for one value. Under a name that says nothing, it must look like a token of at least this length. */
function needlesFor(name: string, quoted: string, tokenLength: number): Needle[] {
  const value = quoted.replace(/^"|"$/g, '');
  const hasSecretName = SECRET_NAME.test(name);
  const isWord = /^\p{L}+$/u.test(value) && value.length < TOKEN_LENGTH;
  const isSecret = hasSecretName ? value.length >= MIN_LENGTH && !isWord : looksRandom(unescape(value), tokenLength);
  if (isSecret) return spellingsOf(value).map((text) => ({ text, kept: 0 }));
  // Too common to blank wherever it stands, but unmistakable after its name.
  return hasSecretName && value.length >= MIN_PAIR_VALUE ? [{ text: `${name}=${value}`, kept: name.length + 1 }] : [];
}

function looksRandom(value: string, length: number): boolean {
  if (value.length < length || /\s|^\d{4}-\d\d-\d\d|^(?:https?:)?\//.test(value)) return false;
  const changesCaseOften = (value.match(/[a-z][A-Z]/g)?.length ?? 0) > 2;
  return (/\d/.test(value) && /[a-z]/i.test(value)) || changesCaseOften;
}

/** The value as a page may hold it: in an address, in markup or in JSON. */
function spellingsOf(value: string): string[] {
  const decoded = unescape(value);
  const escaped = [encodeURIComponent(decoded), decoded.replaceAll('&', '&amp;'), decoded.replaceAll('/', '\\/')];
  return [...new Set([value, decoded, ...escaped])];
}
