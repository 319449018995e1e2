import { expect, test } from 'vitest';
import { pageFromText } from '../../html/page.ts';
import { payloadIn } from './payload.ts';

const read = (text) => payloadIn(pageFromText(text, 'http://site.test/boats'));

test.each([',', ';', '\t'])('reads a file whose cells are parted by %j', (separator) => {
  const text = 'nr|boot|boot\r\n007|"Möwe, ""II""\nalt"|[1]\r\n008|<Ente>|\r\n\r\n'.replaceAll('|', separator);
  expect(read(text)).toEqual([
    { nr: '007', boot: 'Möwe, "II"\nalt', boot_3: '[1]' },
    { nr: '008', boot: '<Ente>', boot_3: '' },
  ]);
});

test.each(['K1,Avocet\nK2,Bittern\nK3,Curlew', 'Ann,Avocet\nBo,Bittern\nCy,Curlew'])(
  'keeps a first line that may be a record: %j',
  (text) => {
    expect(read(text)).toEqual(text.split('\n').map((line) => line.split(',')));
  },
);

test.each(['Sorry, we are closed.\nCome back, please.', '<p>a,b\n<p>c,d\n<p>e,f', 'nr,boot\n1,Ente\n2,"Mö'])(
  'finds no table in %j',
  (text) => {
    expect(read(text)).toBe(text);
  },
);
