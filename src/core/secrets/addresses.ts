/** From the colon after a user's name to the last `@` of the word, since a mistyped address may hold any sign there. */
const IN_LOGIN = /((?:^|[\s"'=/])[^\s:/@"'=]{0,200}:)(?!\/)(?!\d{1,5}\/)\S{1,500}@/g;
const PASSWORD_PARAMETER = /\b((?:password|passwd|pwd)=)[^\s&"']+/gi;
/** In a query, a fragment or a path segment. */
const PARAMETER = /(?<=[?&;#])([^\s?&;#=/"]{1,60})=([^\s?&;#"]+)/g;

/** Names, without their punctuation, that mean a credential whatever the value. */
const CREDENTIAL_NAME =
  /(?:api|access|auth|app|client|consumer|subscription|secret|private|ws)(?:key|token|secret)$|passw(?:or)?d$|^(?:pwd|jwt|bearer|authorization)$/;
/** Names that mean one unless the value is a word or a flag. */
const LIKELY_NAME = /(?:token|secret|credentials?|signature)$|^auth$/;
/** Names that as often mean a record's key or a parliament's session. The value must look random. */
const POSSIBLE_NAME =
  /(?:key|sess(?:ion)?(?:id)?|ticket|appid|(?:access|auth)code)$|^(?:[a-z]?sid|sig|pass|cle|clave|chave|chiave|jeton|schluessel|sleutel)$/;

/** Shorter values, and plain words, turn up in records by chance. */
export const MIN_SECRET_LENGTH = 8;
/** No plain word is this long. */
export const TOKEN_LENGTH = 16;
/** What a secret is overwritten with: a letter, so that markup, JSON and addresses stay well formed. */
export const BLANK = 'x';

/** Whether a value looks made by a machine to be unguessable, unlike `2023-2024`, `2023Regular` or `HB-1042`. */
export function looksRandom(value: string): boolean {
  if (value.length < MIN_SECRET_LENGTH || /\s|^\d{4}-\d\d-\d\d|^(?:https?:)?\//.test(value)) return false;
  const changes = value.match(/[a-z](?=\d)|\d(?=[a-z])/gi)?.length ?? 0;
  const hasLongRun = value.split(/[^a-z\d]/i).some((run) => run.length >= TOKEN_LENGTH && /\d/.test(run));
  return changes > 2 || hasLongRun || (value.match(/[a-z][A-Z]/g)?.length ?? 0) > 2;
}

export function isPlainWord(value: string): boolean {
  return /^\p{L}+$/u.test(value) && value.length < TOKEN_LENGTH;
}

export function isBlanked(value: string): boolean {
  return value.length > 2 && value === BLANK.repeat(value.length);
}

/** A credential among the parameters of an address, as it is written there. */
export interface AddressKey {
  name: string;
  value: string;
  /** Its name leaves no doubt. */
  isCertain: boolean;
}

function keyOf(name: string, value: string): AddressKey | null {
  const letters = name.toLowerCase().replace(/%..|[^a-z]/g, '');
  const isLong = value.length >= MIN_SECRET_LENGTH;
  const isCertain = CREDENTIAL_NAME.test(letters) || (LIKELY_NAME.test(letters) && isLong && !isPlainWord(value));
  const isPossible = POSSIBLE_NAME.test(letters) || LIKELY_NAME.test(letters);
  const isUnguessable = isLong && (looksRandom(value) || isBlanked(value));
  const isLongKey = letters === 'key' && value.length >= TOKEN_LENGTH;
  return isCertain || isLongKey || (isPossible && isUnguessable) ? { name, value, isCertain } : null;
}

export function keysIn(address: string): AddressKey[] {
  return [...address.matchAll(PARAMETER)].flatMap(([, name = '', value = '']) => keyOf(name, value) ?? []);
}

/** Text with each key in its addresses replaced. Unless told otherwise, it is blanked at the same length. */
export function replaceKeys(text: string, by = ({ value }: AddressKey): string => BLANK.repeat(value.length)): string {
  return text.replace(PARAMETER, (pair, name: string, value: string) => {
    const key = keyOf(name, value);
    return key ? `${name}=${by(key)}` : pair;
  });
}

/** Text with the passwords and keys of the addresses in it blanked out. The addresses need not be valid. */
export function withoutPasswords(text: string): string {
  const blanked = replaceKeys(text, ({ value }) => (isBlanked(value) ? value : '***'));
  return blanked.replace(IN_LOGIN, '$1***@').replace(PASSWORD_PARAMETER, '$1***');
}
