import { InputError } from '../../core/errors.ts';
import type { FoundDatabase } from './databases.ts';

/** The address is a site's home page, and these are the databases on it, best first. */
export class HomePageError extends InputError {
  readonly databases: FoundDatabase[];

  constructor(message: string, databases: FoundDatabase[]) {
    super(message);
    this.databases = databases;
  }
}
