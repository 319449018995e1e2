import { InvalidArgumentError, Option } from 'commander';

const HIGHEST_PORT = 65_535;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 0 to ${HIGHEST_PORT}.`);
}

export function portOption(): Option {
  return new Option('--port <number>', 'the port to serve on (default: any that is free)').argParser(parsePort);
}
