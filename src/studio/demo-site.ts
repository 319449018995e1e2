import { InputError } from '../core/errors.ts';
import { type Demo, startDemo } from '../index.ts';

/** The demo site, served only once it is wanted. */
export interface DemoSite {
  /** Serves it, and gives its address. A harvest from an earlier start names the address that it had then. */
  serve(url?: string): Promise<string>;
  isAt(url: string): boolean;
  close(): Promise<void>;
}

export function createDemoSite(): DemoSite {
  const served: Demo[] = [];
  return {
    async serve(url) {
      const known = served.find((demo) => url === undefined || demo.url === url);
      if (known) return known.url;
      const demo = await startDemo({ port: url ? Number(new URL(url).port) : 0 }).catch((cause: unknown) => {
        const message = 'Another program now has the address that the demo had. Close it, or try the demo anew.';
        throw url ? new InputError(message, { cause }) : cause;
      });
      served.push(demo);
      return demo.url;
    },
    isAt: (url) => served.some((demo) => demo.url === url),
    async close() {
      await Promise.all(served.map((demo) => demo.close()));
    },
  };
}
