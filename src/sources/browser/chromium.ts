import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'microsoft-edge'];
const MAC_APPLICATIONS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_PROGRAMS = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

/** The Chromium, Chrome or Edge on this machine, or null. `DREDGE_BROWSER` names one, and then no other is tried. */
export function findChromium(env: NodeJS.ProcessEnv = process.env): string | null {
  const candidates = env.DREDGE_BROWSER ? [env.DREDGE_BROWSER] : usualPlaces(env);
  return candidates.find(isProgram) ?? null;
}

function usualPlaces(env: NodeJS.ProcessEnv): string[] {
  const within = (folders: (string | undefined)[], names: string[]): string[] =>
    names.flatMap((name) => folders.flatMap((folder) => (folder ? join(folder, name) : [])));
  const bundles = MAC_APPLICATIONS.map((name) => `${name}.app/Contents/MacOS/${name}`);
  return [
    ...within(env.PATH?.split(delimiter) ?? [], COMMANDS),
    ...within(['/Applications', join(homedir(), 'Applications')], bundles),
    ...within([env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA], WINDOWS_PROGRAMS),
  ];
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
