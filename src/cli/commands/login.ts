import type { Command } from 'commander';
import { say } from '../terminal.ts';

export function addLoginCommand(program: Command): void {
  program
    .command('login')
    .description("Open a site in a window for you to log in, and save that site's cookies for a harvest.")
    .argument('<url>', 'the address to open')
    .option('-o, --output <file>', 'the cookies.txt file to write, which only you can read (default: HOST.cookies.txt)')
    .option('--contact <address>', 'as for the harvest, so that the site sees the same User-Agent')
    .addHelpText(
      'after',
      `
Example:
  dredge login https://example.org/search
  dredge harvest https://example.org/search --cookie-file example.org.cookies.txt -o rows.csv`,
    )
    .action(async (url: string, options: { output?: string; contact?: string }) => {
      const { checkWritable, login } = await import('../../index.ts');
      const output = options.output ?? `${URL.parse(url)?.hostname.replace(/[^\w.-]/g, '') ?? 'site'}.cookies.txt`;
      await checkWritable(output);
      const finished = new AbortController();
      const onOpen = (): void => {
        say('Log in, or pass the check, in the window. Then press Enter here, or close the window.');
        process.stdin.once('data', () => finished.abort());
      };
      try {
        await login(url, { output, contact: options.contact, signal: finished.signal, onOpen, onNotice: say });
      } finally {
        process.stdin.destroy();
      }
      say(`Saved the site's cookies. Run the harvest with --cookie-file ${output}`);
    });
}
