import { byFrequency, interleaved } from '../../core/collections.ts';
import { FIRST_KEYWORDS } from '../../core/words/first-keywords.ts';

/** A word that no record has. */
export const ABSENT_WORD = 'qzxjvk';

/** Only the start of a long text is read for words: it has plenty, and the cost of a record stays bounded. */
const LONGEST_TEXT = 400;
const LONGEST_WORD = 30;
const PAGE_WORDS = 30;

// A change of script ends a word in Japanese, which has no spaces.
const WORD =
  /\p{sc=Han}+|[\p{sc=Katakana}ー]+|\p{sc=Hiragana}+|\p{sc=Thai}+|(?:(?![\p{sc=Han}\p{sc=Katakana}\p{sc=Hiragana}\p{sc=Thai}])[\p{L}\p{N}\p{M}])+/gu;
/** A link is spelled for machines, as in `O%27Keefe`, and no search looks in it. */
const ADDRESS = /https?:\/\/\S+/g;
const UNSPACED = /^[\p{sc=Han}\p{sc=Katakana}\p{sc=Hiragana}\p{sc=Thai}]/u;
const SCRIPTS = ['Latin', 'Cyrillic', 'Greek', 'Arabic', 'Hebrew', 'Devanagari', 'Thai', 'Han', 'Hangul'];
/** A run of unspaced text that is longer than this is a phrase, and is cut into words. */
const LONGEST_UNSPACED_WORD = 4;

let segmenter: Intl.Segmenter | undefined;

/** Whether a word is in a script that puts no spaces between words. */
export function isUnspaced(word: string): boolean {
  return UNSPACED.test(word);
}

function wordsOfRun(run: string): string[] {
  if (run.length <= LONGEST_UNSPACED_WORD || !isUnspaced(run)) return [run];
  segmenter ??= new Intl.Segmenter('und', { granularity: 'word' });
  return Array.from(segmenter.segment(run), ({ segment }) => segment);
}

/** The words of a text, in lower case. They hold nothing that a search engine could take for syntax. */
export function wordsOf(text: string): string[] {
  const runs = text.slice(0, LONGEST_TEXT).replace(ADDRESS, ' ').toLowerCase().match(WORD) ?? [];
  return runs.flatMap(wordsOfRun).filter((word) => word.length <= LONGEST_WORD);
}

/** What stands between the numbers of a reference, as `/pdt.g/` in `77456/Pdt.G/2022`. Its words alone may be too short to ask for. */
export function fixedPartsOf(text: string): string[] {
  const parts = /^\S*\d{4}\S*$/.test(text) ? text.toLowerCase().split(/\d+/) : [];
  return parts.filter((part) => /^(?=.*\p{L})(?=.*[/.-])(?!-)[\p{L}/.-]{4,12}$/u.test(part));
}

/** The years next to those among some words. Records that were found by their year name no other. */
export function yearsAround(words: Iterable<string>): string[] {
  return [...words].flatMap((word) =>
    /^(?:19|20)\d\d$/.test(word) ? [1, -1].map((step) => String(Number(word) + step)) : [],
  );
}

/** Words to try before any record has been seen: common ones in the scripts of the page, and the page's own. */
export function firstKeywordsOf(pageText: string): string[] {
  const scripts = SCRIPTS.map((name) => new RegExp(`\\p{sc=${name}}`, 'u')).filter(
    (script, index) => index === 0 || script.test(pageText),
  );
  const lists = Object.values(FIRST_KEYWORDS).map((words) => words.split(' '));
  const [english = [], ...others] = lists.filter((words) => scripts.some((script) => script.test(words[0] ?? '')));
  const own = byFrequency(pageText.split(/[\n.。]/).flatMap(wordsOf)).filter(
    (word) => word.length > 3 || isUnspaced(word),
  );
  return [...new Set(interleaved([english, own.slice(0, PAGE_WORDS), interleaved(others.toReversed())]))];
}
