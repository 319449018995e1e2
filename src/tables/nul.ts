/** Replaces the NUL characters that a format cannot hold, and counts them. */
export interface NulReplacer {
  replace(text: string): string;
  notices(): string[];
}

/** Unicode's visible symbol for NUL. */
const SYMBOL = '␀';

export function createNulReplacer(): NulReplacer {
  let count = 0;
  return {
    replace(text) {
      if (!text.includes('\0')) return text;
      const pieces = text.split('\0');
      count += pieces.length - 1;
      return pieces.join(SYMBOL);
    },
    notices() {
      const characters = count === 1 ? '1 NUL character was' : `${count} NUL characters were`;
      return count > 0 ? [`${characters} replaced by ${SYMBOL}. JSON and Parquet keep them.`] : [];
    },
  };
}
