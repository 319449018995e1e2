import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, Scalar, visit } from 'yaml';
import { InputError, messageOf } from '../../core/errors.ts';
import { suggestion } from '../../core/suggest.ts';
import { isNameFor } from '../columns.ts';
import { NOT_FOR_RECIPES, type RecipeFile, recipeFileSchema } from './schema.ts';

const KEYS = recipeFileSchema.keyof().options;
const NUMBERS = new Set(['version', 'form', 'list', 'expect', 'delay', 'max-requests', 'least-rows', 'most-removed']);
const SWITCHES = new Set(['browser', 'details', 'meta']);
const LISTS = new Set(['key', 'drop', 'required', 'unique']);
const MAPS = new Set(['set', 'between', 'rename', 'type']);

const QUOTE_IT =
  'Put quotes round a value that holds ": " or " #", or that starts with a sign such as #, [, *, @ or >.';

/** A recipe's settings, with the way to refuse one at its line. */
export interface ParsedRecipe {
  file: RecipeFile;
  mistake: (path: PropertyKey[], problem: string) => InputError;
}

/** YAML has one kind of line end and of indentation, and editors have several. */
function tidied(text: string): string {
  const step = /^ +(?=[^\s#])/m.exec(text)?.[0] ?? '  ';
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/^[\t \u00a0]+/gm, (indent) => indent.replaceAll('\t', step).replaceAll('\u00a0', ' '))
    .replace(/([:-])\u00a0/g, '$1 ')
    .replace(/^```\w*[ \t]*$/gm, '')
    .replace(/\n(?:---|\.\.\.)\s*$/, '\n');
}

/** Takes as text what was meant as text: a range in braces, and a value in an editor's curly quotes. */
function keepTexts(document: Document, source: string): void {
  visit(document, {
    Map(_key, { flow, items, range }) {
      const isRange = flow && range && items.length > 0 && items.every(({ value }) => value === null);
      return isRange ? new Scalar(source.slice(range[0], range[1])) : undefined;
    },
    Scalar(_key, node) {
      if (node.type === Scalar.PLAIN) node.value = String(node.value).replace(/^[“„‘](.*)[”“’]$/, '$1');
    },
  });
}

/** Every value is read as text, so that `007` and `no` stay as they are. This gives a key the kind that it takes. */
function converted(key: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  if (NUMBERS.has(key) && /^\d+(?:\.\d+)?$/.test(value)) return Number(value);
  if (SWITCHES.has(key) && /^(?:true|yes|on|false|no|off)$/i.test(value)) return /^(?:true|yes|on)$/i.test(value);
  if (LISTS.has(key)) return value.split(',').flatMap((name) => name.trim() || []);
  return MAPS.has(key) && value === '' ? {} : value;
}

function adviceFor(key: string, value: unknown, message: string): string {
  if (value === '') return `it has no value. ${QUOTE_IT}`;
  if (!/^(?:Invalid|Too)/.test(message)) return `${message}.`;
  if (MAPS.has(key)) return `write one "name: value" on each line below "${key}:", indented.`;
  if (SWITCHES.has(key)) return 'write true or false.';
  if (LISTS.has(key)) return 'write names parted by commas, or one "- name" on each line.';
  return NUMBERS.has(key) ? 'give a number from 1, in digits.' : `give one value. ${QUOTE_IT}`;
}

/** Reads the text of a recipe file. It is data and nothing more. A mistake is an InputError with its line. */
export function parseRecipe(text: string, name: string): ParsedRecipe {
  const [source, lineCounter] = [tidied(text), new LineCounter()];
  const document = parseDocument(source, {
    schema: 'failsafe',
    resolveKnownTags: false,
    lineCounter,
    prettyErrors: false,
  });
  const at = (offset: number, problem: string): InputError =>
    new InputError(`${name}, line ${lineCounter.linePos(offset).line}: ${problem}`);
  const [fault] = [...document.errors, ...document.warnings];
  if (fault?.code === 'DUPLICATE_KEY') throw at(fault.pos[0], 'this name is given twice. Join the two.');
  if (fault?.code === 'MULTIPLE_DOCS')
    throw at(fault.pos[0], 'a file holds one recipe. Give each site a file of its own.');
  if (fault)
    throw at(
      fault.pos[0],
      `this is not valid YAML (${fault.message}). Write "name: value", and indent alike. ${QUOTE_IT}`,
    );
  if (!isMap(document.contents))
    throw at(0, 'a recipe is lines of "name: value", such as "url: https://example.org/search".');
  keepTexts(document, source);

  const [given, offsets] = [new Map<string, unknown>(), new Map<PropertyKey, [typed: string, offset: number]>()];
  for (const pair of document.contents.items) {
    const [typed, offset] = [String(isScalar(pair.key) ? pair.key.value : pair.key), pair.key.range?.[0] ?? 0];
    const key = KEYS.find((known) => isNameFor(typed, known));
    const reserved = NOT_FOR_RECIPES.find((option) => isNameFor(typed.replace(/(?<=cookie|header)s$/, ''), option));
    if (reserved) throw at(offset, `a recipe cannot set "${typed}". Whoever runs it gives --${reserved}.`);
    if (!key)
      throw at(
        offset,
        `there is no setting "${typed}".${suggestion(typed, KEYS) || ` The settings are: ${KEYS.join(', ')}.`}`,
      );
    if (given.has(key)) throw at(offset, 'this name is given twice. Join the two.');
    offsets.set(key, [typed, offset]);
    try {
      // Dredge wrote this part, with numbers as numbers.
      const typedValue: unknown = key === 'learned' ? (parseDocument(source).toJS()[typed] ?? {}) : undefined;
      given.set(key, typedValue ?? converted(key, pair.value?.toJS(document) ?? ''));
    } catch (error) {
      throw at(offset, `${messageOf(error)}. ${QUOTE_IT}`);
    }
  }

  const mistake: ParsedRecipe['mistake'] = ([key = '', ...inner], problem) => {
    const [typed, offset] = offsets.get(key) ?? [String(key), 0];
    const node = inner.length > 0 ? document.getIn([typed, ...inner], true) : null;
    return at((isNode(node) && node.range?.[0]) || offset, `"${typed}" cannot be used: ${problem}`);
  };
  if (!given.has('url')) throw at(0, 'the recipe names no site. Add a line such as "url: https://example.org/search".');
  const { data, error } = recipeFileSchema.safeParse(Object.fromEntries(given));
  if (data) return { file: data, mistake };
  const { path = [], message = '' } = error.issues[0] ?? {};
  throw mistake(path, adviceFor(String(path[0]), given.get(String(path[0])), message));
}
