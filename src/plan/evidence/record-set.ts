/** A set of record numbers. They are dense, so each takes one bit. */
export class RecordSet {
  #bits = new Uint8Array(64);
  size = 0;

  constructor(numbers: Iterable<number> = []) {
    this.addAll(numbers);
  }

  has(number: number): boolean {
    return ((this.#bits[number >> 3] ?? 0) & (1 << (number & 7))) !== 0;
  }

  /** True if the number was not in the set before. */
  add(number: number): boolean {
    if (this.has(number)) return false;
    const index = number >> 3;
    if (index >= this.#bits.length) {
      const grown = new Uint8Array(index * 2);
      grown.set(this.#bits);
      this.#bits = grown;
    }
    this.#bits[index] = (this.#bits[index] ?? 0) | (1 << (number & 7));
    this.size++;
    return true;
  }

  addAll(numbers: Iterable<number>): void {
    for (const number of numbers) this.add(number);
  }

  /** How many of the numbers are in the set. */
  countOf(numbers: readonly number[]): number {
    return numbers.reduce((count, number) => count + (this.has(number) ? 1 : 0), 0);
  }

  hasAll(numbers: readonly number[]): boolean {
    return numbers.every((number) => this.has(number));
  }
}
