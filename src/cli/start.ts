import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { main } from './main.ts';
import { say } from './terminal.ts';

/** What `npm start` does with no arguments: the same command that a user would type, against the bundled site. */
async function harvestDemo(): Promise<void> {
  const { startDemo } = await import('../demo/index.ts');
  const demo = await startDemo();
  // No proxy could reach it, and this run goes nowhere else.
  process.env.no_proxy = '*';
  // The site's port differs each time, so its store would never be resumed.
  const folder = await mkdtemp(join(tmpdir(), 'dredge-demo-'));
  try {
    const args = ['harvest', demo.url, '-o', 'demo.csv', '--delay', '0.01'];
    say(`Serving the demo site, and running: dredge ${args.join(' ')}\n`);
    await main([...args, '--store', join(folder, 'demo.dredge')]);
    say('\nFor a site of your own: npm start -- harvest URL -o rows.csv');
  } finally {
    await demo.close();
    await rm(folder, { recursive: true, force: true });
  }
}

const args = process.argv.slice(2);
// npm runs scripts in the package's folder, but the user's paths start from theirs.
process.chdir(process.env.INIT_CWD ?? '.');
await (args.length > 0 ? main(args) : harvestDemo());
