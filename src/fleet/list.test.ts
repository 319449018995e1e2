import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../test/support/command.ts';
import { writeTable } from '../tables/index.ts';
import { hostKey } from './host.ts';
import { readSites } from './list.ts';
import { sitesOf } from './sites.ts';

const A = 'https://a.example/search?in=1,2';
const B = 'https://b.example/find';

const readAddresses = async (path) => (await readSites(path)).map(({ url }) => url);

function saved(name, text) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return path;
}

test.each([
  ['plain lines', 'sites.txt', `${A}\n${B}`],
  ['CRLF, a byte order mark and empty lines', 'sites.txt', `\ufeff\r\n ${A} \r\n\r\n${B}\r\n`],
  ['comments', 'sites', `# Courts, "open" ones\n${A}  # slow\n#https://c.example/\n${B}\n`],
  ['a title, and no scheme', 'sites.txt', `Registers to fetch\n${A}\nb.example/find\n`],
  ['quotes and commas from a script', 'sites.txt', `"${A}",\n'${B}'\n`],
  ['a header', 'sites.csv', `URL\r\n"${A}"\r\n${B}\r\n`],
  ['other columns and empty rows', 'sites.csv', `#,Name,Link\n1,"Court, North","${A}"\n,,\n2,Port,${B}\n`],
  ['semicolons under a title', 'sites.csv', `My list of sites;\n\nName;Adresse\nCourt;${A}\nPort;${B}\n`],
  ['columns with no header', 'sites.tsv', `Court\t${A}\nPort\t${B}\n`],
  ['tabs in a text file', 'sites.txt', `Name\tURL\nCourt\t${A}\nPort\t${B}\n`],
  ['commas in a text file', 'sites.txt', `url,name\n"${A}",Court\n${B},Port\n`],
  ['numbered rows', 'sites.csv', `No,URL\n#1,"${A}"\n#2,${B}\n`],
  ['a home page beside the address', 'sites.csv', `website,url\nx.example,"${A}"\ny.example,${B}\n`],
  ['a street address beside it', 'sites.csv', `address,search page\n1 High St,"${A}"\n2 Quay Rd,${B}\n`],
  ['JSON Lines', 'sites.jsonl', `{"url": "${A}", "n": 1}\n{"url": "${B}"}\n`],
])('a list with %s', async (_kind, name, text) => {
  expect(await readAddresses(saved(name, text))).toEqual([A, B]);
});

test('a list in a spreadsheet', async () => {
  const path = join(scratchFolder(), 'sites.xlsx');
  await writeTable(path, { columns: ['name', 'url'], rows: () => [[A, B].map((url) => ({ name: 'Court', url }))] });
  expect(await readAddresses(path)).toEqual([A, B]);
});

test.each([
  ['sites.txt', `${A}\n\nnot an address\n${B}`, /line 3: "not an address" is not one web address/],
  ['sites.txt', `htp://jo:secret@a.example/\n${B}`, /line 1: "htp:\/\/jo:\*\*\*@a.example\/"/],
  ['sites.txt', `${B}\n${A},${B}`, /line 2/],
  ['sites.txt', `${B}\n${B} the port`, /line 2/],
  ['sites.csv', `name,url\nCourt,${B}\nPort,\n`, /line 3: no address/],
  ['sites.csv', `name,url\nPort,${B}\nCourt,${A}\n`, /line 3: cannot tell where the address ends/],
  ['sites.csv', `${A}\n${B}\n`, /line 1: cannot tell where the address ends/],
  ['sites.csv', `old,new\n${B},${B}\n`, /several columns/],
  ['sites.txt', '# nothing yet\n', /holds no web address/],
])('%s with %j is refused', async (name, text, message) => {
  await expect(readAddresses(saved(name, text))).rejects.toThrow(message);
});

test('an address that is repeated, however it is spelled, is one site', async () => {
  const sites = await sitesOf([B, saved('sites.txt', `${A}\nHTTPS://B.example:443/find\n${A}`)], {});
  expect(sites.map(({ url }) => url)).toEqual([B, A]);
});

test.each([
  ['tables', /^tables\/b\.example-\w{8}\.csv$/],
  ['rows.xlsx', /^rows-b\.example-\w{8}\.xlsx$/],
  ['all/{site}/rows.jsonl', /^all\/b\.example-\w{8}\/rows\.jsonl$/],
])('the output %s gives each site a file', async (output, path) => {
  expect((await sitesOf([A, B], { output }))[1].output).toMatch(path);
});

test('a host is one host on any port and with www, but each loopback port is its own', () => {
  const addresses = [
    'https://www.a.example/',
    'http://a.example.:8080/',
    'http://127.0.0.1:81/',
    'http://localhost:81/',
  ];
  expect([...addresses, 'http://[::1]/'].map(hostKey)).toEqual([
    'a.example',
    'a.example',
    'localhost:81',
    'localhost:81',
    'localhost:80',
  ]);
});
