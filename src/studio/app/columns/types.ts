/** The types that a column can be given, as a recipe spells them and in words. */
export const TYPES = new Map([
  ['text', 'Text, as shown'],
  ['number', 'Number'],
  ['number:.', 'Number, as 1,234.50'],
  ['number:,', 'Number, as 1.234,50'],
  ['date', 'Date'],
  ['date:DD/MM/YYYY', 'Date, day first'],
  ['date:MM/DD/YYYY', 'Date, month first'],
  ['date:YYYY-MM-DD', 'Date, year first'],
]);

export function describeType(spelling: string): string {
  return TYPES.get(spelling)?.toLowerCase() ?? spelling;
}
