import { unescape } from 'node:querystring';
import { BLANK, isPlainWord, keysIn, looksRandom, MIN_SECRET_LENGTH, TOKEN_LENGTH } from './addresses.ts';
import { type WhereShown, whereShown } from './shown.ts';

/** Names of cookies and headers that hold a login, a session or a key. */
const SECRET_NAME =
  /sess|sid\b|token|auth(?!or(?!iz))|secret|passw|csrf|xsrf|jwt|ticket|credential|(?:api|access|app).?key|remember/i;
/** Headers with such a word in their name that hold none. */
const PLAIN_HEADER = /^access-control-|-authenticate$/;

/** Shorter values are flags, such as `auth=1` and `session=false`. */
const MIN_PAIR_VALUE = 6;
/** More digits in a row than a date or a setting has. */
const LONG_NUMBER = /\d{10}/;
/** A site may renew a cookie with every answer. Pages echo only its last few values. */
const VALUES_KEPT = 4;

/** The values that must not be stored, and the means to blank them out. */
export interface Secrets {
  /** A cookie from the user, who may have copied all that the site had set. */
  addGivenCookie(name: string, value: string): void;
  /** A header or password from the user. */
  addGiven(name: string, value: string): void;
  /** A cookie that the site set. `asked` gives the request's address and body: an echo of those is no secret. */
  addReceived(name: string, value: string, asked: () => string): void;
  /** A header of the site's answer. */
  addHeader(name: string, value: string): void;
  /** Looks at an answer before it is read. What the site shows there as data is not blanked out of it. */
  observe(body: Uint8Array): void;
  /** Whether text holds something that must not go to another site. */
  holdsCredential(text: string): boolean;
  redact(text: string): string;
  redactBytes(bytes: Uint8Array): Uint8Array;
}

interface Secret {
  name: string;
  spellings: string[];
  /** Whether it is blanked wherever it stands, or is too common for that and is blanked only after its name. */
  reach: 'anywhere' | 'after its name' | 'nowhere';
  /** Where the site must show it for it to count as data. Null for what is a credential beyond doubt. */
  yieldsIfShown: WhereShown;
  /** What is left of its reach then. */
  reachIfShown: Secret['reach'];
  /** A page's scripts are handed it to use, also with other sites. */
  isForScripts?: boolean;
}

/** A text to look for, and how much of its start is a name that stays. */
interface Needle {
  text: string;
  kept: number;
  isForScripts?: boolean;
}

export function isSecretHeader(name: string): boolean {
  return SECRET_NAME.test(name) && !PLAIN_HEADER.test(name);
}

/** A response's headers with those such as `X-Auth-Token` blanked. */
export function withoutSecretHeaders(headers: Record<string, string>): Record<string, string> {
  const blanked = Object.entries(headers).filter(([name]) => isSecretHeader(name));
  return { ...headers, ...Object.fromEntries(blanked.map(([name, { length }]) => [name, BLANK.repeat(length)])) };
}

/** Starts from the keys in the address that the user named. */
export function createSecrets(address = ''): Secrets {
  const given = keysIn(address).map(({ name, value, isCertain }) => ({
    ...credential(name, value),
    ...(!isCertain && { yieldsIfShown: 'in a record' as const }),
  }));
  const received = new Map<string, Map<string, Secret>>();
  let secrets: Secret[] = [];
  let needles: Needle[] = [];
  let lastBody: Uint8Array = new Uint8Array();
  collect();

  function collect(): void {
    secrets = [...given, ...[...received.values()].flatMap((values) => [...values.values()])];
    // The longest goes first, since one secret may hold another.
    needles = secrets.flatMap(needlesOf).sort((left, right) => right.text.length - left.text.length);
  }

  function give(secret: Secret | null): void {
    if (secret) given.push(secret);
    collect();
  }

  function receive(name: string, value: string, judge: () => Secret | null): void {
    const values = received.get(name) ?? new Map<string, Secret>();
    const secret = values.has(value) ? null : judge();
    if (!secret) return;
    // A script may set a cookie to something that its page has already shown.
    yieldIfShown(secret, lastBody);
    received.set(name, new Map([...values.set(value, secret)].slice(-VALUES_KEPT)));
    collect();
  }

  return {
    addGivenCookie: (name, value) => give(cookie(name, value, true)),
    addGiven(name, value) {
      const isSecret = SECRET_NAME.test(name) ? value.length >= MIN_PAIR_VALUE : mixesKinds(value, MIN_SECRET_LENGTH);
      if (isSecret) give(credential(name, value));
    },
    addReceived(name, value, asked) {
      receive(name, value, () => {
        const secret = cookie(name, value, false);
        return secret && !plain(asked()).includes(plain(value)) ? secret : null;
      });
    },
    addHeader(name, value) {
      if (!isSecretHeader(name)) return;
      receive(name, value, () => {
        const secret = cookie(name, withoutScheme(value), false);
        return secret && { ...secret, isForScripts: true };
      });
    },
    observe(body) {
      lastBody = body;
      if (secrets.filter((secret) => yieldIfShown(secret, body)).length > 0) collect();
    },
    holdsCredential: (text) => needles.some((needle) => !needle.isForScripts && text.includes(needle.text)),
    redact(text) {
      const blank = (result: string, { text: found, kept }: Needle): string =>
        result.replaceAll(found, () => found.slice(0, kept).padEnd(found.length, BLANK));
      return needles.reduce(blank, text);
    },
    redactBytes(bytes) {
      const original = bufferOf(bytes);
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

/** The word before an `Authorization` value only names its scheme. */
export function withoutScheme(value: string): string {
  return value.replace(/^[a-z]+ (?=\S+$)/i, '');
}

function bufferOf({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}

function plain(text: string): string {
  return unescape(text).replaceAll('+', ' ').toLowerCase();
}

function reachOf(value: string): Secret['reach'] {
  return value.length >= MIN_SECRET_LENGTH && !isPlainWord(value) ? 'anywhere' : 'after its name';
}

function mixesKinds(value: string, length: number): boolean {
  const text = unescape(value);
  if (text.length < length || /\s|^\d{4}-\d\d-\d\d|^(?:https?:)?\//.test(text)) return false;
  return looksRandom(text) || (/\d/.test(text) && /[a-z]/i.test(text));
}

/** Something that the user gave to get in. A number that serves as a key may be a record's too, by chance. */
function credential(name: string, value: string): Secret {
  const yieldsIfShown = /[a-z]/i.test(value) || value.length >= TOKEN_LENGTH ? null : 'in a record';
  return { name, spellings: spellingsOf(value), reach: reachOf(value), yieldsIfShown, reachIfShown: 'after its name' };
}

/** Null for a cookie that is a setting or a piece of data, such as `lang=en` or `legislativeSession=2023-2024`. */
function cookie(name: string, quoted: string, isGiven: boolean): Secret | null {
  const value = quoted.replace(/^"|"$/g, '');
  const secret = { name, spellings: spellingsOf(value), reach: reachOf(value) };
  const isRandom = looksRandom(unescape(value));
  const asData = { ...secret, yieldsIfShown: 'elsewhere', reachIfShown: 'nowhere' } as const;
  if (!SECRET_NAME.test(name)) {
    if (!mixesKinds(value, isGiven ? MIN_SECRET_LENGTH : TOKEN_LENGTH)) return null;
    return isGiven || isRandom || LONG_NUMBER.test(value) ? asData : null;
  }
  if (isRandom) return { ...secret, yieldsIfShown: 'in a record', reachIfShown: 'after its name' };
  if (isGiven && /[a-z]/i.test(value))
    return value.length >= MIN_PAIR_VALUE ? { ...asData, yieldsIfShown: 'in a record' } : null;
  // Old servers number their sessions.
  return /\d{6}|[a-z\d]{16}/i.test(value) ? asData : null;
}

/** Narrows a secret's reach if this body shows it as data, and says whether it did. */
function yieldIfShown(secret: Secret, body: Uint8Array): boolean {
  const { name, spellings, reach, yieldsIfShown, reachIfShown } = secret;
  const bytes = bufferOf(body);
  if (!yieldsIfShown || reach === reachIfShown || !spellings.some((text) => bytes.includes(text))) return false;
  const shown = whereShown(bytes.toString(), name, spellings);
  if (shown !== 'in a record' && shown !== yieldsIfShown) return false;
  secret.reach = reachIfShown;
  return true;
}

function needlesOf({ name, spellings, reach, isForScripts }: Secret): Needle[] {
  if (reach === 'nowhere') return [];
  const names = [...new Set([name, name.toLowerCase()])];
  const leads =
    reach === 'anywhere' ? [''] : names.flatMap((one) => [`${one}=`, `${one}%3D`, `${one}" value="`, `${one}":"`]);
  return leads.flatMap((lead) => spellings.map((text) => ({ text: lead + text, kept: lead.length, isForScripts })));
}

/** The value as a page may hold it: in an address, in an address within another, in markup or in JSON. */
function spellingsOf(value: string): string[] {
  const decoded = unescape(value);
  const escaped = encodeURIComponent(decoded);
  const inAddress = [escaped, escaped.replace(/%../g, (code) => code.toLowerCase()), escaped.replaceAll('%2F', '/')];
  const inForm = new URLSearchParams({ '': decoded }).toString().slice(1);
  const inText = [decoded.replaceAll('&', '&amp;'), decoded.replaceAll('/', '\\/'), decoded.replaceAll('+', ' ')];
  return [...new Set([value, decoded, ...inAddress, inForm, encodeURIComponent(escaped), ...inText])];
}

/**
 * Puts the keys of the user's address back where they were blanked, so that a stored link, page or recipe still leads
 * somewhere. A key is known by its name, or else by its length.
 */
export function createKeyRestorer(address: string): ((text: string) => string) | null {
  const keys = keysIn(address);
  const spellings = keys.flatMap(({ value }) => (reachOf(value) === 'anywhere' ? spellingsOf(value) : []));
  const restore = (blank: string, at: number, text: string): string =>
    keys.find(({ name }) => text.endsWith(`${name}=`, at))?.value ??
    spellings.find(({ length }) => length === blank.length) ??
    blank;
  return keys.length > 0 ? (text) => text.replace(new RegExp(`${BLANK}{3,}`, 'g'), restore) : null;
}
