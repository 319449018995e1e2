import { ancestorsOf, attributeOf, LINE, type Outline, type Part } from '../outline/part.ts';

/** One element on the way from the root to a list's container. */
export interface PathStep {
  tag: string;
  /** Without its digits, which pages generate. */
  id: string;
  classes: string[];
}

/** The nearest steps to a container that may name it well enough to find it when the page around it has changed. */
const NAMING_STEPS = 3;

function stepOf(part: Part): PathStep {
  return { tag: part.tag, id: attributeOf(part, 'id')?.replace(/\d+/g, '') ?? '', classes: [...part.classes] };
}

export function pathOf(container: Part): PathStep[] {
  return [container, ...ancestorsOf(container)].reverse().slice(1).map(stepOf);
}

/** The path that fits several containers: only the names that all of theirs have. */
export function commonPath(containers: Part[]): PathStep[] {
  const [first = [], ...others] = containers.map(pathOf);
  return first.map((step, level) => ({
    tag: step.tag,
    id: others.every((path) => path[level]?.id === step.id) ? step.id : '',
    classes: step.classes.filter((name) => others.every((path) => path[level]?.classes.includes(name))),
  }));
}

function isNamed({ id, classes }: PathStep): boolean {
  return id !== '' || classes.length > 0;
}

function hasNameOf(part: Part, step: PathStep): boolean {
  if (part.tag !== step.tag) return false;
  if (!isNamed(step) || part.tag === 'body' || part.tag === 'html') return true;
  return step.classes.some((name) => part.classes.includes(name)) || (step.id !== '' && stepOf(part).id === step.id);
}

function follow(starts: Part[], path: PathStep[]): Part[] {
  return path.reduce((parts, step) => {
    const named = parts.flatMap(({ children }) => children.filter((child) => hasNameOf(child, step)));
    // An id singles out one of several elements of a class.
    const same = step.id ? named.filter((part) => stepOf(part).id === step.id) : [];
    return same.length > 0 ? same : named;
  }, starts);
}

function descendants(part: Part, test: (part: Part) => boolean, found: Part[] = []): Part[] {
  for (const child of part.children) {
    if (test(child)) found.push(child);
    else if (child.block) descendants(child, test, found);
  }
  return found;
}

/** The containers at a path. */
export function containersAt({ root }: Outline, path: PathStep[]): Part[] {
  return follow([root], path);
}

/** The containers that end as a path does, wherever they are: a page may put a banner or a form around its list. */
export function containersLike({ root }: Outline, path: PathStep[]): Part[] {
  const tail = path.slice(-NAMING_STEPS);
  const named = tail.findLastIndex(isNamed);
  const [start, ...rest] = tail.slice(Math.max(named, 0));
  return start
    ? follow(
        descendants(root, (part) => hasNameOf(part, start)),
        rest,
      )
    : [];
}

/** A record's place in the manner of a CSS selector, from the nearest ancestor that has a name. */
export function describePlace(opener: Part): string {
  const steps = pathOf(opener)
    .filter(({ tag }) => tag !== LINE)
    .slice(-NAMING_STEPS - 1);
  const start = Math.max(0, steps.slice(0, -1).findLastIndex(isNamed));
  const describe = ({ tag, id, classes }: PathStep): string =>
    id ? `${tag}#${id}` : [tag, ...classes.slice(0, 1)].join('.');
  return steps.slice(start).map(describe).join(' > ');
}
