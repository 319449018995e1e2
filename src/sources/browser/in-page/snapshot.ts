import type { PageElement, PageNode, PageWindow } from './dom.ts';

declare const window: PageWindow;

/**
 * What a person sees now, as HTML: without hidden parts and scripts, with shadow trees and frames in place, and with
 * each control's present state. Controls with no form are given to one with the id `looseFormId`, and all get a name.
 */
export function takeSnapshot(looseFormId: string): string {
  const LEFT_OUT = /^(?:script|style|link|meta|template|noscript|object|embed)$/;
  const VOID = /^(?:area|base|br|col|hr|img|input|source|track|wbr)$/;
  const CONTROL = /^(?:input|select|textarea|button)$/;
  const CELL = '[role=gridcell], [role=cell], [role=rowheader]';
  const [ELEMENT_NODE, TEXT_NODE] = [1, 3];
  const elements = new Map<number, PageElement>();
  const writtenGrids = new Set<PageElement>();
  let source = '<!DOCTYPE html>';

  const escaped = (text: string): string =>
    text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');

  function isShown(element: PageElement): boolean {
    if (LEFT_OUT.test(element.localName) || element.type === 'hidden') return false;
    // Widgets hide the real select or box, draw their own, and still listen to it.
    if (
      /^(?:head|title|base|select|option|optgroup)$/.test(element.localName) ||
      /^(?:checkbox|radio)$/.test(element.type ?? '')
    )
      return true;
    const { display, visibility } = window.getComputedStyle(element);
    return display !== 'none' && visibility === 'visible';
  }

  /** A name that is the same after every load, which a generated id is not. */
  function nameFor(control: PageElement): string {
    const id = control.getAttribute('id') ?? '';
    const label = control.type === 'checkbox' ? control.labels?.[0]?.textContent.replace(/\d+/g, '') : null;
    const names = [
      /[\d:]/.test(id) ? null : id,
      control.getAttribute('aria-label'),
      control.getAttribute('placeholder'),
      label,
    ];
    return (
      names.map((name) => name?.trim()).find(Boolean) ??
      (control.localName === 'input' ? (control.type ?? '') : control.localName)
    );
  }

  /** A facet's box: one in a list, whose label ends in a count. Its list is named by the text that comes before it. */
  function facetOf(box: PageElement): { group: string; label: string; count: string } | null {
    const textsIn = (node: PageNode): string[] =>
      node.nodeType === TEXT_NODE
        ? [node.nodeValue?.trim() ?? ''].filter(Boolean)
        : [...node.childNodes].flatMap(textsIn);
    const item = box.closest('li') ?? box.labels?.[0];
    const list = box.closest('ul, ol, fieldset, [role=group], [role=list]') ?? item?.parentElement;
    const [, label, count] =
      /^(.*[^\s(])[\s(]+(\d[\d,.\u00a0\u202f]*)[\s)]*$/.exec(item ? textsIn(item).join(' ') : '') ?? [];
    const isCounted = item && (textsIn(item).length > 1 || item.textContent.includes('('));
    if (!list || !label || !count || !isCounted) return null;
    let group = list.getAttribute('aria-label') ?? [...list.querySelectorAll('legend')][0]?.textContent;
    for (
      let part: PageElement | null = list;
      part && !group?.trim();
      part = part.previousElementSibling ?? part.parentElement
    )
      group = part.previousElementSibling?.textContent;
    return { group: group?.replace(/\d+/g, '').trim().slice(0, 40) || 'facet', label, count: count.replace(/\D/g, '') };
  }

  /** Whether only the pointer shows that an element is a control, as with a chip that a script listens to. */
  function invitesPress(element: PageElement): boolean {
    const points = (part: PageElement | null): boolean =>
      part !== null && window.getComputedStyle(part).cursor === 'pointer';
    return /^(?:li|span|div)$/.test(element.localName) && points(element) && !points(element.parentElement);
  }

  /** The name of a drawing, which comes from parts that a snapshot leaves out: its title, its symbol's, or a hidden label. */
  function nameOfDrawing(svg: PageElement): string | undefined {
    const withId = (id: string): PageElement | null => svg.ownerDocument.getElementById(id);
    const titleOf = (part: PageElement | null): string | null | undefined =>
      part?.getAttribute('aria-label') || [...(part?.querySelectorAll(':scope > title') ?? [])][0]?.textContent;
    const symbols = [...svg.querySelectorAll('use')].map((use) =>
      withId((use.getAttribute('href') ?? use.getAttribute('xlink:href') ?? '').slice(1)),
    );
    const labels = svg
      .getAttribute('aria-labelledby')
      ?.split(/\s+/)
      .map((id) => withId(id)?.textContent);
    const texts = [...svg.querySelectorAll('text')];
    return [labels?.join(' '), ...[svg, ...symbols].map(titleOf), texts[1] ? '' : texts[0]?.textContent]
      .map((name) => name?.trim())
      .find(Boolean);
  }

  function attributesOf(element: PageElement): Map<string, string> {
    const attributes = new Map([...element.attributes].map(({ name, value }) => [name, value]));
    const flag = (name: string, isOn: boolean | undefined): unknown =>
      isOn ? attributes.set(name, '') : attributes.delete(name);
    flag('hidden', false);
    flag('selected', element.selected);
    flag('checked', element.checked);
    if (element.localName === 'a' && element.href && element.ownerDocument !== window.document)
      attributes.set('href', element.href);
    const drawn = element.localName === 'svg' && nameOfDrawing(element);
    if (drawn) attributes.set('aria-label', drawn);
    if (invitesPress(element)) attributes.set('data-dredge-pointer', '');
    if (!CONTROL.test(element.localName)) return attributes;
    if (!element.form) attributes.set('form', looseFormId);
    if (element.localName === 'input' && element.type !== 'password') attributes.set('value', element.value ?? '');
    const facet = /^(?:checkbox|radio)$/.test(element.type ?? '') ? facetOf(element) : null;
    if (facet) {
      attributes.set('data-dredge-count', facet.count).set('data-dredge-label', facet.label);
      if (!attributes.get('name')) attributes.set('name', facet.group);
      if (element.getAttribute('value') === null) attributes.set('value', facet.label);
    }
    if (element.localName !== 'button' && !attributes.get('name')) attributes.set('name', nameFor(element));
    return attributes;
  }

  function childrenOf(element: PageElement): Iterable<PageNode> {
    if (element.localName === 'iframe') return element.contentDocument?.body?.childNodes ?? [];
    if (element.localName === 'svg') return [];
    return element.assignedNodes?.({ flatten: true }) ?? (element.shadowRoot ?? element).childNodes;
  }

  /** A grid that is made of boxes becomes a table. Its rows may be drawn out of order, or in parts that are pinned. */
  function writeGrid(grid: PageElement): void {
    const rows = new Map<number, PageElement[]>();
    for (const [index, row] of [...grid.querySelectorAll('[role=row]')].entries()) {
      const number = Number(row.getAttribute('aria-rowindex') ?? index);
      const cells = [...row.querySelectorAll(CELL)].filter(isShown);
      if (cells.length > 0) rows.set(number, [...(rows.get(number) ?? []), ...cells]);
    }
    const headings = [...grid.querySelectorAll('[role=columnheader]')].filter(isShown);
    source += `<table><tr>${headings.map(({ textContent }) => `<th>${escaped(textContent)}</th>`).join('')}</tr>`;
    for (const [, cells] of [...rows].sort(([left], [right]) => left - right)) {
      if (cells[0]) elements.set(source.length, cells[0]);
      source += '<tr>';
      for (const cell of cells) {
        source += '<td>';
        for (const child of childrenOf(cell)) write(child);
        source += '</td>';
      }
      source += '</tr>';
    }
    source += '</table>';
  }

  function write(node: PageNode): void {
    if (node.nodeType === TEXT_NODE) source += escaped(node.nodeValue ?? '');
    const element = node as PageElement;
    if (node.nodeType !== ELEMENT_NODE || !isShown(element)) return;
    const isGridRow =
      element.localName !== 'tr' && element.getAttribute('role') === 'row' && element.querySelectorAll(CELL).length > 0;
    const grid = isGridRow ? element.closest('[role$=grid], [role=table]') : null;
    if (grid) {
      if (!writtenGrids.has(grid)) writeGrid(grid);
      writtenGrids.add(grid);
      return;
    }
    const tag = element.localName === 'iframe' ? 'div' : element.localName;
    elements.set(source.length, element);
    source += `<${tag}${[...attributesOf(element)].map(([name, value]) => ` ${name}="${escaped(value)}"`).join('')}>`;
    if (VOID.test(tag)) return;
    for (const child of childrenOf(element)) write(child);
    if (tag === 'body') source += `<form id="${looseFormId}"></form>`;
    source += `</${tag}>`;
  }

  write(window.document.documentElement);
  window.dredge.elements = elements;
  return source;
}

/** The values of the named controls in a page's forms, which a snapshot leaves out where they are hidden. */
export function formValues(): Record<string, string> {
  const controls = window.document.documentElement.querySelectorAll(
    'form select[name], form input[name]:not([type=password])',
  );
  return Object.fromEntries([...controls].map((control) => [control.getAttribute('name'), control.value ?? '']));
}
