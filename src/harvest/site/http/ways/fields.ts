import { counted } from '../../../../core/describe.ts';
import { LostError } from '../../../../core/errors.ts';
import { choiceField, type Field, type Query } from '../../../../core/query.ts';
import type { WayLeft } from '../../../../core/source.ts';
import type { LinkField } from '../../../../recipe/site.ts';
import { linkFrom } from '../../../../results/index.ts';
import { withoutSession } from '../../../../identity/link.ts';
import { leadsOn } from '../../../../results/leads/leads.ts';
import { isChanged } from '../../../../results/silence.ts';
import { digestOf } from '../../../../results/standing.ts';
import { type Learner, noteDecision, noteSite } from '../../knowledge.ts';
import { Unsendable } from '../../paging.ts';
import { contextOf, readDocument } from '../../read.ts';
import { askTheSame, withParameter } from '../addresses.ts';
import { counterpartOf } from '../chain.ts';
import type { Client, HttpPage } from '../client.ts';
import { withPageSize } from '../page-size.ts';
import { createFormSearcher, type Searcher } from '../search.ts';
import { type Form, submit } from '../../../../forms/index.ts';

export const isLinkFieldName = (name: string): boolean => /^\(.+\)$/.test(name);

export function forgetLinks(known: Learner): void {
  noteSite(known, { linkFields: [], untried: [], ...(known.site.unpressed && { unpressed: [] }) });
  if (known.site.triedMenus) noteSite(known, { triedMenus: [] });
}

/** Adds a field to the recipe. Lists at addresses of their own cannot be combined, so they all share one field. */
export function noteLinkField(known: Learner, found: Omit<LinkField, 'name'>): void {
  const { linkFields } = known.site;
  const earlier = linkFields.find(({ parameter }) => parameter === found.parameter);
  const isNew = ({ address }: LinkField['choices'][number]): boolean =>
    !earlier?.choices.some((choice) => choice.address === address);
  const relabelled = found.choices
    .filter(isNew)
    .map((choice) =>
      earlier?.choices.some(({ label }) => label === choice.label) ? { ...choice, label: choice.address } : choice,
    );
  const field = earlier
    ? {
        ...earlier,
        isPartition: earlier.isPartition || found.isPartition,
        choices: [...earlier.choices, ...relabelled],
        tested: [...earlier.tested, ...found.tested],
        others: [...earlier.others, ...found.others],
        families: [...earlier.families, ...found.families],
      }
    : { ...found, name: `(${found.parameter ?? 'links'})` };
  const all = [...linkFields.filter((other) => other !== earlier), field];
  noteSite(known, { linkFields: all });
  const describe = ({ name, choices }: LinkField): string =>
    `the field ${name}, for ${counted(choices.length, 'link')} such as "${choices[0]?.label}"`;
  const evidence = 'Those that were tried lead to lists of one kind, or their counts add up to the total.';
  noteDecision(known, 'links', { taken: all.map(describe).join('; '), evidence, rivals: [] });
}

/** Families of links as the planner sees them. The blank setting is the start page's own list. */
export function fieldsOfLinks(linkFields: LinkField[]): Field[] {
  return linkFields.map(({ name, label, own, isPartition, choices, tested }) => {
    const links = choices.map(({ label: setting, count }) => ({
      setting,
      label: setting,
      neutral: false,
      ...(count !== undefined && { count }),
    }));
    const all = [...(own === null ? [] : [{ setting: '', label: own, neutral: !isPartition }]), ...links];
    const hint = links.every(({ setting }) => /^(?:19|20)\d\d$/.test(setting)) ? 'year' : null;
    return { ...choiceField(name, label, all, all[0]?.setting ?? ''), hint, ...(!isPartition && { mayWiden: tested }) };
  });
}

/** The links on a list's first page that belong to a family whose lists are all needed, and that its field lacks. */
export function straysOn({ page, rows }: HttpPage, linkFields: LinkField[]): WayLeft[] {
  return linkFields
    .filter(({ isPartition }) => isPartition)
    .flatMap(({ parameter, choices, families, others }) => {
      const idOf = (address: string): string | null =>
        parameter === null ? withoutSession(address) : new URL(address).searchParams.get(parameter);
      const offered = new Set([...choices.map(({ address }) => address), ...others].map(idOf));
      return leadsOn(page, rows.sightings)
        .filter(({ family }) => families.includes(digestOf(family)))
        .filter(({ move }) => !move?.link || !offered.has(idOf(move.link)))
        .map(({ caption }) => ({ label: caption, reason: 'other list' as const }));
    });
}

/** The link that a query chooses of one family. */
export interface ChosenLink {
  parameter: string | null;
  address: string;
}

/** A query as the links that it chooses and its other settings. A link with an address of its own comes first. */
export function partByLinks(query: Query, linkFields: LinkField[]): { chosen: ChosenLink[]; rest: Query } {
  const chosen = linkFields.flatMap(({ name, parameter, choices, own }) => {
    const label = query[name] ?? (own === null ? choices[0]?.label : '');
    const address = choices.find((choice) => choice.label === label)?.address;
    if (label && !address) throw new LostError(`The page has no link for ${String(label)}.`);
    return address ? { parameter, address } : [];
  });
  return {
    chosen: chosen.toSorted((left, right) => Number(right.parameter === null) - Number(left.parameter === null)),
    rest: Object.fromEntries(Object.entries(query).filter(([key]) => !linkFields.some(({ name }) => name === key))),
  };
}

/** An address with the parameters that some links set. */
export function withParameters(url: string, links: ChosenLink[]): string {
  return links.reduce(
    (sum, { parameter, address }) =>
      parameter === null ? sum : withParameter(sum, parameter, new URL(address).searchParams.get(parameter) ?? ''),
    url,
  );
}

/** What a search by links builds on. */
export interface LinkedFrom {
  /** The page that has the links, and what searches the site without them. */
  start: HttpPage;
  searcher: Searcher;
  form: Form | null;
  /** The query that the start page answers. */
  defaults: Query;
  /** Pages that were fetched to learn the fields, by address. Each serves once. */
  inHand: Map<string, HttpPage>;
}

/** Adds the fields that stand for families of links to a site's other ways of searching. */
export function withLinkFields(client: Client, { start, searcher, form, defaults, inHand }: LinkedFrom): Searcher {
  const { known } = client;
  const { linkFields } = known.site;
  if (linkFields.length === 0) return searcher;
  const fields = fieldsOfLinks(linkFields);
  const formSearchers = new Map<string, Searcher>();

  async function open(address: string, query: Query): Promise<HttpPage> {
    const context = contextOf(query, known.site.fields);
    const held = inHand.get(address);
    inHand.delete(address);
    const request = withPageSize(linkFrom(start.page, address), known.site);
    const isUsable = held && (!held.answer.next || known.site.pageSize.parameter === null);
    return isUsable ? { ...held, ...readDocument(held, known, context) } : client.openAnswer(request, context);
  }

  /** Searches by the form as a linked page draws it, which may keep that page's part of the records. */
  async function searchFrom(address: string, query: Query): Promise<HttpPage> {
    if (!formSearchers.has(address)) {
      const page = await open(address, {});
      const drawn = form && counterpartOf(form, page.page);
      if (!form || !drawn) throw new Unsendable(`${address} has no search form.`);
      // The same request as from the start page would be answered with the start page's records.
      if (form.method === 'GET' && askTheSame(submit(drawn, {}).url, submit(form, {}).url))
        throw new Unsendable(`The search form of ${address} does not keep to that page's list.`);
      formSearchers.clear();
      formSearchers.set(address, createFormSearcher({ ...client, url: address }, page, drawn));
    }
    return (formSearchers.get(address) ?? searcher).search(query);
  }

  async function search(query: Query): Promise<HttpPage> {
    const { chosen, rest } = partByLinks(query, linkFields);
    const [lead] = chosen;
    if (!lead) return searcher.search(rest);
    const isDefault = (await searcher.fields(rest)).every(
      (field) => !isChanged(rest, { ...field, initial: defaults[field.name] ?? field.initial }),
    );
    if (isDefault) return open(withParameters(lead.address, chosen.slice(1)), query);
    const found = await (lead.parameter === null ? searchFrom(lead.address, rest) : searcher.search(rest));
    if (chosen.every(({ parameter }) => parameter === null)) return found;
    if (found.request.method === 'GET') return open(withParameters(found.request.url, chosen), query);
    if (found.answer.kind !== 'results') return found;
    // The session holds the search, and the page's own link narrows it.
    const setsAll = (address: string): boolean =>
      chosen.every(
        ({ parameter, address: wanted }) =>
          parameter === null ||
          new URL(address).searchParams.get(parameter) === new URL(wanted).searchParams.get(parameter),
      );
    const link = leadsOn(found.page, found.rows.sightings).find(({ move }) => move?.link && setsAll(move.link))?.move
      ?.link;
    if (!link) throw new Unsendable('The results have no link for this choice.');
    return client.openAnswer(linkFrom(found.page, link), contextOf(query, known.site.fields));
  }

  return { search, fields: async (partial) => [...(await searcher.fields(partial)), ...fields] };
}
