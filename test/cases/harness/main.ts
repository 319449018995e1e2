// `npm run cases`: tries the chosen cases in turn, and prints a line for each and a summary.
import { parseArgs } from 'node:util';
import { allCases, buildSite, type Case, caseNamed } from './catalogue.ts';
import { serve } from './server.ts';
import { type Trial, trySite } from './trial.ts';

const USAGE = 'Usage: npm run cases -- [NAME… | --batch N] [--plain] [--serve]';

function readArguments(): { cases: Case[]; plain?: boolean; serve?: boolean } {
  try {
    const { values, positionals } = parseArgs({
      options: { batch: { type: 'string' }, plain: { type: 'boolean' }, serve: { type: 'boolean' } },
      allowPositionals: true,
    });
    const named = positionals.length > 0 ? positionals.map(caseNamed) : allCases();
    const cases = named.filter(({ batch }) => batch === (values.batch ?? batch));
    if (cases.length === 0) throw new Error(`Batch ${values.batch} has no such cases.`);
    return { ...values, cases };
  } catch (error) {
    console.error(`${error instanceof Error ? error.message : String(error)}\n${USAGE}`);
    process.exit(2);
  }
}

function describe({ name, batch }: Case, { faults, verdict, requests, silent }: Trial): string {
  const columns = [
    faults.length === 0 ? 'pass' : 'FAIL',
    `${batch}/${name}`.padEnd(26),
    verdict.padEnd(10),
    `${requests} requests`.padStart(13),
    [...faults, ...(silent ? ['SILENT'] : [])].join('; '),
  ];
  return columns.join('  ').trimEnd();
}

async function tryAll(cases: Case[], plain?: boolean): Promise<void> {
  const trials: Trial[] = [];
  for (const one of cases) {
    const trial = await trySite(await buildSite(one, plain));
    console.log(describe(one, trial));
    trials.push(trial);
  }
  const passed = trials.filter(({ faults }) => faults.length === 0).length;
  const silent = trials.filter((trial) => trial.silent).length;
  const falseComplete = trials.filter((trial) => trial.falseComplete).length;
  console.log(
    `\nPassed ${passed} of ${trials.length}. Wrong in silence: ${silent}. Falsely complete: ${falseComplete}.`,
  );
  if (passed < trials.length) process.exitCode = 1;
}

async function serveAll(cases: Case[], plain?: boolean): Promise<void> {
  for (const one of cases) {
    const site = await buildSite(one, plain);
    const { url } = await serve(site);
    console.log([one.name, url, ...(site.args ?? [])].join(' '));
  }
}

const chosen = readArguments();
await (chosen.serve ? serveAll : tryAll)(chosen.cases, chosen.plain);
