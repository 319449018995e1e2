import { elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { visibleText } from '../../html/text.ts';
import { attribute, closest, type Element, findAll, isText } from '../../html/tree.ts';
import { isAside, isNamed, namesOf } from '../markup.ts';
import type { TextBlock, Surroundings } from '../surroundings.ts';
import { isStanding, titleOf } from '../standing.ts';
import { type Topic, topicOf } from './messages.ts';

/** A message that a page shows around its records. */
export interface Notice {
  topic: Topic;
  text: string;
  start: number;
  /** How it is set: as the title or a main heading, in the markup or colour of an error, or as ordinary text. */
  setting: 'heading' | 'alarm' | 'plain';
}

/** What a page says that the site's template does not. */
export interface News {
  notices: Notice[];
  /** How much text it has of its own, in characters. */
  length: number;
  /** The search page's lines are known, so help text is left out. */
  isCompared: boolean;
}

/** A longer line is prose, and is a message only if it opens with one. */
const MAX_MESSAGE = 300;
const PROSE_OPENING = 120;

/** Shorter terms are prefixes and wildcards, which any heading may hold by chance. */
const MIN_TERM = 3;

const COMPLAINTS: ReadonlySet<Topic> = new Set(['invalid', 'request', 'server', 'error']);

const ALARM_NAMES = /error|erro\b|danger|invalid|validat|\balert\b|warning|exception|fehler|erreur/i;
const RED = /(?:^|(?<!-)color: ?)(?:red|#[c-f]00|#[c-f][0-9a-f]0000)\b/i;

export function isAlarming(element: Element): boolean {
  const isRed = (part: Element): boolean => RED.test(attribute(part, 'color') ?? attribute(part, 'style') ?? '');
  return isNamed(element, ALARM_NAMES, 2) || closest(element, isRed) !== null;
}

function settingOf({ element, holders }: TextBlock): Notice['setting'] {
  if ([element, ...holders].some(isAlarming)) return 'alarm';
  return closest(element, ({ tagName }) => tagName === 'h1' || tagName === 'h2') ? 'heading' : 'plain';
}

/** A message without the labels that share its line. */
function messageIn({ text, holders }: TextBlock, topic: Topic): string {
  const parts = text.includes('|') ? holders.filter(isAlarming).map(visibleText) : [];
  const candidates = [...parts, ...text.split('|')].map((part) => part.trim().slice(0, MAX_MESSAGE));
  return candidates.find((part) => topicOf(part) === topic) ?? text.slice(0, MAX_MESSAGE);
}

/** A script that does nothing but show a message as the page loads, and perhaps go back. */
const ALERT = /^(?:\s|\/\/|<!--|<!\[CDATA\[)*(?:window\.)?alert\((["'])(.*?)\1\)/;

function alertsOf(page: Page): string[] {
  const sources = elementsByTag(page, 'script').map(({ childNodes }) => childNodes.find(isText)?.value ?? '');
  return sources.flatMap((source) => ALERT.exec(source.slice(0, MAX_MESSAGE))?.[2] ?? []);
}

/** The words of a query that a page would echo, or that the title of a match would hold. */
export function wordsOfTerms(terms: readonly string[]): string[] {
  const words = terms.flatMap((term) => term.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []);
  return words.filter((word) => word.length >= MIN_TERM);
}

/** What a text tells once the query that it echoes is taken out: a search for "forbidden" is not forbidden. */
function topicWithout(text: string, terms: readonly string[]): Topic | null {
  const topic = topicOf(text);
  if (topic === null) return null;
  // Only one occurrence goes, since the message may have the same words without the echo.
  const echoes = terms.map((term) => term.trim().toLowerCase()).filter((term) => topicOf(term) === topic);
  return echoes.length === 0
    ? topic
    : topicOf(echoes.reduce((rest, echo) => rest.replace(echo, '""'), text.toLowerCase()));
}

/** Whether a message is only a record's value, or part of one: an outcome of "Access denied" is no block. */
export function isValue({ text, topic }: Notice, values: readonly string[]): boolean {
  return values.some(
    (value) => value.includes(text) || (topicOf(value) === topic && topicOf(text.replace(value, '""')) === null),
  );
}

/**
 * Whether a message is one that pages keep ready and hide with a style sheet: in a closed dialog, or, where no bare
 * page shows what is template, as the complaint of a form that signs up or writes to someone.
 */
function isKeptReady(element: Element, topic: Topic, { isCompared }: News): boolean {
  const isClosed = (part: Element): boolean =>
    attribute(part, 'role') === 'dialog' && attribute(part, 'aria-hidden') === 'true';
  if (closest(element, isClosed)) return true;
  const form = isCompared || !COMPLAINTS.has(topic) ? null : closest(element, ({ tagName }) => tagName === 'form');
  const boxes = form ? findAll(form, ({ tagName }) => tagName === 'input') : [];
  const asksForMail = (box: Element): boolean => /mail/i.test(`${attribute(box, 'type')} ${namesOf(box)}`);
  // A form that carries a framework's state wraps the whole page.
  return boxes.some(asksForMail) && !boxes.some((box) => /viewstate/i.test(namesOf(box)));
}

/** The page's messages. What the search page says too is template, except that nothing is found. */
export function newsOf(surroundings: Surroundings, terms: readonly string[], standing?: string): News {
  const { page, lines, list } = surroundings;
  const news: News = { notices: [], length: 0, isCompared: standing !== undefined };

  const title = titleOf(page).slice(0, MAX_MESSAGE);
  const titleTopic = isStanding(title, standing) ? null : topicWithout(title, terms);
  if (titleTopic) news.notices.push({ topic: titleTopic, text: title, start: 0, setting: 'heading' });
  for (const text of alertsOf(page)) {
    const topic = topicOf(text);
    if (topic) news.notices.push({ topic, text, start: page.source.length, setting: 'alarm' });
  }
  for (const line of lines) {
    const isTemplate = isStanding(line.text, standing);
    if (isTemplate && list !== null) continue;
    const hasOwnWords = line.holders.length > 0;
    if (!hasOwnWords && !(line.element.tagName === 'label' && isAlarming(line.element))) continue;
    if (!isTemplate) news.length += line.text.length;
    const text = line.text.length > MAX_MESSAGE ? line.text.slice(0, PROSE_OPENING) : line.text;
    const topic = topicWithout(text, terms);
    if (topic === null || (isTemplate && topic !== 'empty')) continue;
    const setting = settingOf(line);
    const isElsewhere =
      isAside(line.element, surroundings) && (topic === 'empty' || setting === 'plain' || list !== null);
    if (!isElsewhere && !isKeptReady(line.element, topic, news))
      news.notices.push({ topic, text: messageIn(line, topic), start: line.start, setting });
  }
  return news;
}
