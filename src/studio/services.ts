import type { DemoSite } from './demo-site.ts';
import type { Folder } from './folder.ts';
import type { OpenedRecipes } from './recipe-uploads.ts';
import type { Runners } from './runners.ts';

/** Everything that one studio works with. */
export interface Services {
  folder: Folder;
  runners: Runners;
  demo: DemoSite;
  recipes: OpenedRecipes;
  /** The login cookie that was last typed for each address. It is held here alone, and in no file or browser. */
  cookies: Map<string, string>;
}
