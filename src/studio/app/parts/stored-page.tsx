import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Extent } from '../../../index.ts';
import type { HarvestKey } from '../../contract.ts';
import { pathOf } from '../api.ts';
import pageStyle from '../styles/stored-page.css?inline';

/** Where an element of a stored page stands in its source. */
export function extentOf(element: Element): Extent | null {
  const [start, end] = element.getAttribute('data-extent')?.split(' ').map(Number) ?? [];
  return start === undefined || end === undefined ? null : { start, end };
}

/** The outermost elements that lie wholly within a stretch of the source. */
export function elementsWithin(parent: Element, wanted: Extent): Element[] {
  return [...parent.children].flatMap((child) => {
    const extent = extentOf(child);
    if (!extent) return elementsWithin(child, wanted);
    if (extent.end <= wanted.start || extent.start >= wanted.end) return [];
    const isPiece = child.children.length === 0;
    return isPiece || (extent.start >= wanted.start && extent.end <= wanted.end)
      ? [child]
      : elementsWithin(child, wanted);
  });
}

/** Gives an attribute to these stretches of a page and to no others. Returns the elements that now have it. */
export function mark(page: Document, attribute: string, extents: Extent[]): Element[] {
  for (const element of page.querySelectorAll(`[${attribute}]`)) element.removeAttribute(attribute);
  const marked = extents.flatMap((extent) => elementsWithin(page.body, extent));
  for (const element of marked) element.setAttribute(attribute, '');
  return marked;
}

/** Scrolls a stored page to an element, and leaves the studio's own page where it is. */
export function reveal(element: Element | undefined): void {
  const view = element?.ownerDocument.defaultView;
  if (!element || !view) return;
  const { top, bottom } = element.getBoundingClientRect();
  if (top < 0 || bottom > view.innerHeight * 0.8) view.scrollBy(0, top - view.innerHeight / 3);
}

interface StoredPageProps {
  harvest: HarvestKey;
  /** A stored page, or the search page as it was last fetched. */
  page: number | 'search';
  /** Called with the page once it is shown, and again at every render. It may give back a way to undo what it did. */
  onShow: (page: Document) => void | (() => void);
}

/** A stored page. The server has made it inert, and the frame lets it run nothing either. Give it a `key`. */
export function StoredPage({ harvest, page, onShow }: StoredPageProps): JSX.Element {
  const [shown, setShown] = useState<Document | null>(null);
  useEffect(() => (shown ? onShow(shown) : undefined));
  const prepare = ({ contentDocument }: HTMLIFrameElement): void => {
    contentDocument?.head.prepend(Object.assign(contentDocument.createElement('style'), { textContent: pageStyle }));
    setShown(contentDocument);
  };
  return (
    <iframe
      class="stored-page"
      title="The stored page"
      sandbox="allow-same-origin"
      src={pathOf(harvest, page === 'search' ? 'reading/forms/view' : `pages/${page}/view`)}
      onLoad={({ currentTarget }) => prepare(currentTarget)}
    />
  );
}
