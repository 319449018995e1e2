import { attribute, type Element } from '../../html/tree.ts';

const FILE =
  /\.(?:pdf|docx?|rtf|wpd|odt|xlsx?|mp3|wma|m4a|wav)(?![a-z\d])|\/download\b|\b(?:get|view|show|open)_?(?:file|doc|pdf)/i;

/** Whether an element links to a file to read or hear. Registers list those, and menus seldom do. */
export function isDocument(element: Element | null): boolean {
  return element?.tagName === 'a' && FILE.test(attribute(element, 'href') ?? '');
}
