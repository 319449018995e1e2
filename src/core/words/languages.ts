import { folded } from '../folding.ts';

const CODES =
  'ar bg ca cs cy da de el en es et eu fa fi fr ga gl he hi hr hu id is it ja ko lt lv ms mt nb nl no pl pt ro ru sk sl sq sr sv th tr uk vi zh';

let names: Set<string> | undefined;

/** Whether a text is a language's code or its own name for itself, as a site's language menu has them. */
export function isLanguageName(text: string): boolean {
  const ownName = (code: string): string => folded(new Intl.DisplayNames(code, { type: 'language' }).of(code) ?? code);
  names ??= new Set(CODES.split(' ').flatMap((code) => [code, ownName(code)]));
  return names.has(folded(text.replace(/\s*\(.*\)$/, '')));
}
