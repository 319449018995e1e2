import { type Form, fieldsOf, isInSiteFrame } from '../../../forms/index.ts';

/** A text box, and perhaps a select for the part of the site. */
const MAX_BOX_FIELDS = 2;

/** Whether a form is the search box that the site draws on every page, rather than the page's own search. */
export function isSiteBox(form: Form): boolean {
  const fields = fieldsOf(form);
  const isFramed = (name: string): boolean =>
    form.controls.some(({ key, element }) => key === name && isInSiteFrame(element));
  return fields.length <= MAX_BOX_FIELDS && fields.every(({ name }) => isFramed(name));
}
