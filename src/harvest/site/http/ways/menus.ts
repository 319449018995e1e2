import type { WayLeft } from '../../../../core/source.ts';
import { linkAsksForChange } from '../../../../forms/commands.ts';
import { formOf, takesTyping } from '../../../../forms/index.ts';
import { extentOf } from '../../../../html/tree.ts';
import { menusOn, YEAR_SHAPE } from '../../../../results/leads/leads.ts';
import type { ListMenu } from '../../../../results/leads/menus.ts';
import { digestOf } from '../../../../results/standing.ts';
import type { Client, HttpPage } from '../client.ts';

/** The selects beside a list that stand on a real choice, which no field varies and no trial has explained. */
function unexplainedMenusOn({ page, rows, context }: HttpPage, { known: { site }, url }: Client): ListMenu[] {
  const varied = new Set([...site.fields.map(({ name }) => name), ...Object.keys(context.query)]);
  const tried = new Set([...(site.triedMenus ?? []), ...site.linkFields.flatMap(({ families }) => families)]);
  const given = [...new URL(url).searchParams.values()];
  const listStart = rows.sightings[0]?.start ?? 0;

  function isOfOtherForm({ element }: ListMenu): boolean {
    const form = formOf(page, element);
    if (!form) return false;
    // Fields that come up after a choice are the planner's, though the first form lacks them.
    if (form.controls.some(({ key, type }) => type !== 'hidden' && varied.has(key)))
      return site.fields.some(({ leadsOn }) => leadsOn);
    const { start = 0, end = 0 } = extentOf(form.element) ?? {};
    return form.controls.some(takesTyping) && !(start <= listStart && listStart < end);
  }

  return menusOn(page, rows.sightings).filter((menu) => {
    const { chosen, name, family } = menu;
    if (!chosen || given.includes(chosen.value)) return false;
    // "Edit" or "Delete" is done to the ticked rows, and narrows nothing.
    if (linkAsksForChange(chosen.label)) return false;
    return !varied.has(name) && !tried.has(digestOf(family)) && !isOfOtherForm(menu);
  });
}

/** What those selects leave out. The other years of one are surely other lists, and any other may only be a filter. */
export function leftByMenus(result: HttpPage, client: Client): { waysLeft: WayLeft[]; inForce: string[] } {
  const menus = result.answer.detail ? [] : unexplainedMenusOn(result, client);
  const otherYears = menus.flatMap(({ options, chosen }) =>
    YEAR_SHAPE.test(chosen?.label ?? '')
      ? options.filter(({ label, selected }) => !selected && YEAR_SHAPE.test(label))
      : [],
  );
  return {
    waysLeft: otherYears.map(({ label }) => ({ label, reason: 'other list' })),
    inForce: menus.map(({ label, chosen }) => [label, chosen?.label].filter(Boolean).join(': ')),
  };
}
