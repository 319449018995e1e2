import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { createProgram } from '../src/cli/program.ts';
import { startDemo } from '../src/index.ts';
import { dredge, scratchFolder } from './support/command.ts';
import { THRIFTY_NODE } from './support/node.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(join(ROOT, page), 'utf8');

const commandsUnder = (command) =>
  command.commands.flatMap((child) => (child.commands.length > 0 ? commandsUnder(child) : child));
const fullName = (command) => (command.parent ? `${fullName(command.parent)} ${command.name()}` : command.name());

function helpOf(command) {
  let help = '';
  command.configureOutput({
    writeOut: (text) => (help += text),
    getOutHelpWidth: () => 118,
    getOutHasColors: () => false,
  });
  command.outputHelp();
  return help;
}

/** The arguments of each `dredge …` line of a page, up to any pipe, redirection or comment. */
function examplesIn(page) {
  return [...read(page).matchAll(/^\s*(?:\$ )?dredge (.+)$/gm)].map(([, line]) =>
    (line.replace(/\s+[|>#&(].*/, '').match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) =>
      word.replaceAll(/["']/g, ''),
    ),
  );
}

test('the command reference is the commands’ own help', async () => {
  const [introduction] = read('docs/commands.md').split(/^(?=## dredge )/m);
  const sections = commandsUnder(createProgram()).map(
    (command) => `## ${fullName(command)}\n\n\`\`\`text\n${helpOf(command)}\`\`\`\n`,
  );
  await expect(introduction + sections.join('\n')).toMatchFileSnapshot('../docs/commands.md');
});

test.each(PAGES)('every command in %s is one that Dredge takes, and every link leads somewhere', (page) => {
  const refused = examplesIn(page).filter((args) => {
    const program = createProgram();
    for (const command of [program, ...commandsUnder(program)])
      command.configureOutput({ writeOut() {}, writeErr() {} });
    for (const command of commandsUnder(program)) command.action(() => {});
    try {
      program.parse(args, { from: 'user' });
      return false;
    } catch (error) {
      return error.exitCode !== 0;
    }
  });
  expect(refused).toEqual([]);

  const links = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(join(ROOT, target))) return true;
    const headings = anchor ? [...read(target).matchAll(/^#+ (.+)$/gm)] : [];
    return (
      anchor &&
      !headings.some(
        ([, heading]) =>
          heading
            .toLowerCase()
            .replaceAll(/[^\w -]/g, '')
            .replaceAll(' ', '-') === anchor,
      )
    );
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the README links to every page of the manual', () => {
  expect(PAGES.slice(1).filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});

test('the harvesting guide’s commands run, in order, on the demo site', async () => {
  const demo = await startDemo();
  onTestFinished(() => demo.close());
  const cwd = scratchFolder();
  const statuses = [];
  for (const args of examplesIn('docs/harvesting.md')) {
    // One vessel keeps the run short, and must have its link like any other.
    const narrowing =
      args[0] === 'harvest'
        ? ['--delay', '0', '--set', 'Type=Tug', '--set', 'Status=Expired', '--set', 'port=Kelda']
        : [];
    const { status } = await dredge(
      [...args.map((word) => word.replace('https://example.org/search', demo.url)), ...narrowing],
      { cwd },
    );
    statuses.push(status);
  }
  expect(statuses).toEqual([0, 0, 0, 0]);
  expect(readdirSync(cwd)).toEqual(expect.arrayContaining(['rows.csv', 'rows.dredge', 'rows.inspections.csv']));
});

test.each(
  [...read('docs/library.md').matchAll(/^## (.+)\n\n```js\n([^]*?)```/gm)].map(([, title, code]) => [title, code]),
)('the library’s example "%s" runs', async (_title, code) => {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules', 'dredge-cli'), 'junction');
  writeFileSync(join(cwd, 'example.mjs'), code);
  const { stdout } = await promisify(execFile)(process.execPath, [...THRIFTY_NODE, 'example.mjs'], { cwd });
  expect(stdout).toMatch(/\w/);
  expect(stdout).not.toContain('undefined');
});
