import { remembering } from '../../core/memoize.ts';
import * as messages from '../../core/words/messages.ts';
import { pattern, plainText, withoutQuotes, word } from '../wording.ts';

/** Why a page is no answer, or why it cannot be read as it came. */
export type Reason =
  'too-many' | 'invalid' | 'blocked' | 'login' | 'expired' | 'server' | 'not-found' | 'scripts' | 'frames';

/**
 * What a sentence tells. `narrow` and `request` are pleas that help text makes too, `error` says no more than that
 * word, and `substitute` introduces suggestions.
 */
export type Topic = Exclude<Reason, 'frames'> | 'empty' | 'challenge' | 'narrow' | 'request' | 'substitute' | 'error';

/** In order of precedence: a missing page or a failure finds nothing too, and an expired session is a failure too. */
const TOPICS = (
  [
    ['too-many', messages.TOO_MANY],
    ['expired', messages.EXPIRED],
    ['login', messages.LOGIN_NEEDED],
    ['blocked', messages.BLOCKED],
    ['challenge', messages.CHALLENGE],
    ['not-found', messages.PAGE_MISSING],
    ['server', messages.FAILURE],
    ['empty', messages.NOTHING_FOUND],
    ['substitute', messages.SUBSTITUTE],
    ['scripts', messages.NEEDS_SCRIPTS],
    ['invalid', messages.INVALID],
    ['narrow', messages.NARROW],
    ['request', messages.PLEASE_ENTER],
  ] as const
).map(([topic, words]) => ({ topic, says: pattern(word(words)) }));

const isConditional = pattern(word(messages.CONDITION));
const endsAsCondition = pattern(`^[^。.]{0,16}${word(messages.CONDITION_AFTER)}`);
const isAboutOtherPlace = pattern(word(messages.OTHER_EMPTY_PLACE));
const isBareError = pattern(`^[^\\p{L}]*${word(messages.ERROR)}(?:[^\\p{L}]*$|:| [-|] )`);

/** Whether the sentence around a place in a text asks or supposes, as in "No results? Try…" and "If nothing is found…". */
function isHypothetical(text: string, place: number): boolean {
  const lead =
    text
      .slice(0, place)
      .split(/[.!?。|] ?/)
      .at(-1) ?? '';
  const rest = text.slice(place);
  return isConditional.test(lead) || endsAsCondition.test(rest) || /^[^.!。|,:;-]*\?(?: |$)/.test(rest);
}

/** What a line of text tells, if it is one of the things that sites say in place of results. */
export const topicOf = remembering((line): Topic | null => {
  const text = withoutQuotes(plainText(line));
  for (const { topic, says } of TOPICS) {
    const match = says.exec(text);
    if (!match || (topic !== 'challenge' && isHypothetical(text, match.index))) continue;
    if (topic !== 'empty' || !isAboutOtherPlace.test(text.slice(0, match.index + match[0].length + 20))) return topic;
  }
  return isBareError.test(text) ? 'error' : null;
});
