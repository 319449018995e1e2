import { expect, test } from 'vitest';
import { inStudioWords, termsIn } from './messages.ts';

test.for([
  [
    'a.example keeps failing: status 429. Run the command again later, with a longer --delay.',
    'a.example keeps failing: status 429. Run the harvest again later, with more seconds between requests.',
  ],
  [
    'It has no list. Give another address. `dredge inspect` shows its other forms, and --form N picks one.',
    'It has no list. Give another address.',
  ],
  [
    'It asks for a login. Log in with "dredge login", then run the command again.',
    'It asks for a login. Log in with your browser, give its cookie, and run the harvest again.',
  ],
  ['The same command, without --refresh, tries it again.', 'Another run tries it again.'],
  ['Start `dredge studio` again.\nIt took 1.5 s.', 'Start `dredge studio` again.\nIt took 1.5 s.'],
])('%s', ([message = '', reworded]) => expect(inStudioWords(message)).toBe(reworded));

test('leaves a site’s own terms as they are', () => {
  const terms = 'Do not run the command twice. Robots --even ours-- are barred.';
  expect(termsIn(`${terms} If you accept them, run the command again with --accept-terms.`)).toBe(terms);
});
