import { attribute, type Element } from '../html/tree.ts';

const FLOAT = /^-?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?$/i;
const MONTH = String.raw`\d{4,6}-(?:0[1-9]|1[0-2])`;
const DATE = String.raw`${MONTH}-(?:0[1-9]|[12]\d|3[01])`;
const TIME = String.raw`(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,3})?)?`;

/** The input types whose value is dropped unless it has one shape. */
const SHAPES = new Map([
  ['number', FLOAT],
  ['month', new RegExp(`^${MONTH}$`)],
  ['date', new RegExp(`^${DATE}$`)],
  ['time', new RegExp(`^${TIME}$`)],
  ['datetime-local', new RegExp(`^${DATE}[T ]${TIME}$`)],
  ['week', /^\d{4,6}-W(?:0[1-9]|[1-4]\d|5[0-3])$/],
]);

function numberIn(text: string | null, otherwise: number): number {
  return text !== null && FLOAT.test(text) ? Number(text) : otherwise;
}

/** `Date` carries 30 February over into March, which gives it away. */
function isPastEndOfMonth(value: string): boolean {
  const [, year, month, day] = /^(\d+)-(\d\d)-(\d\d)/.exec(value) ?? [];
  return (
    day !== undefined && new Date(Date.UTC(Number(year), Number(month) - 1, Number(day))).getUTCDate() !== Number(day)
  );
}

/** A slider always has a value: the middle unless one is given, kept within its ends and on a step. */
function sliderValue(input: Element, value: string): string {
  const min = numberIn(attribute(input, 'min'), 0);
  const max = Math.max(min, numberIn(attribute(input, 'max'), 100));
  const wanted = Math.min(max, Math.max(min, numberIn(value, (min + max) / 2)));
  if (attribute(input, 'step') === 'any') return String(wanted);
  const statedStep = numberIn(attribute(input, 'step'), 1);
  const step = statedStep > 0 ? statedStep : 1;
  const base = numberIn(attribute(input, 'min'), numberIn(value, 0));
  const stepped = base + Math.round((wanted - base) / step) * step;
  // Fifteen digits drop the noise of binary fractions.
  return String(Number((stepped > max ? stepped - step : stepped).toPrecision(15)));
}

/** The standard's "value sanitization algorithm": what an input holds, given its `value` attribute. */
export function sanitizeValue(input: Element, type: string, value: string): string {
  const shape = SHAPES.get(type);
  if (shape) return shape.test(value) && !isPastEndOfMonth(value) ? value.replace(' ', 'T') : '';
  switch (type) {
    case 'text':
    case 'search':
    case 'tel':
    case 'password':
      return value.replace(/[\r\n]/g, '');
    case 'url':
    case 'email':
      return value.replace(/[\r\n]/g, '').trim();
    case 'color':
      return /^#[\da-f]{6}$/i.test(value) ? value.toLowerCase() : '#000000';
    case 'range':
      return sliderValue(input, value);
    case 'file':
      return '';
    default:
      return value;
  }
}
