import { expect, test } from 'vitest';
import { pageFromText } from '../../../html/page.ts';
import { pressAll } from './follow.ts';

test('a control that an earlier command found is not pressed under a login', async () => {
  const page = pageFromText('<main><button>2023</button><button>2024</button></main>', 'http://site.test/');
  const driver = { recordsOn: () => [], trials: { areSafe: false } };
  const presses = [{ parameter: 'buttons-a1B2', address: 'press:?buttons-a1B2=2023' }];
  await expect(pressAll(driver, page, presses)).rejects.toThrow('"2023" is not pressed while you are logged in.');
});
