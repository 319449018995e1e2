import { elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { collapse } from '../../html/text.ts';
import { attribute, closest, type Element, isText } from '../../html/tree.ts';
import { isAside, isHiddenByClass, isNamed } from '../markup.ts';
import { type Line, type Surroundings, surroundingsOf } from '../surroundings.ts';
import { type Topic, topicOf } from './messages.ts';

/** A message that a page shows around its records. */
export interface Notice {
  topic: Topic;
  text: string;
  start: number;
  /** How it is set: as the title or a main heading, in the markup or colour of an error, or as ordinary text. */
  setting: 'heading' | 'alarm' | 'plain';
}

/** A message is read no further than this, and longer text is prose unless it is set apart. */
const MAX_MESSAGE = 300;

const ALARM_NAMES = /error|erro\b|danger|invalid|validat|\balert\b|warning|exception|fehler|erreur/i;
const RED = /^(?:red|#[c-f]00|#[c-f][0-9a-f]0000)$|(?<!-)color: ?(?:red|#[c-f]00\b|#[c-f][0-9a-f]0000)/i;

function settingOf(element: Element): Notice['setting'] {
  if (closest(element, ({ tagName }) => tagName === 'h1' || tagName === 'h2')) return 'heading';
  const isRed = RED.test(attribute(element, 'color') ?? attribute(element, 'style') ?? '');
  return isRed || isNamed(element, ALARM_NAMES, 2) ? 'alarm' : 'plain';
}

function titleOf(page: Page): string {
  const text = elementsByTag(page, 'title')[0]?.childNodes.find(isText);
  return collapse(text?.value ?? '').slice(0, MAX_MESSAGE);
}

const standingTexts = new WeakMap<Page, Set<string>>();

function textsOf(page: Page): Set<string> {
  const texts =
    standingTexts.get(page) ?? new Set([titleOf(page), ...surroundingsOf(page, []).lines.map(({ text }) => text)]);
  standingTexts.set(page, texts);
  return texts;
}

/** What a text tells once the query that it echoes is taken out: a search for "forbidden" is not forbidden. */
function topicWithout(text: string, terms: readonly string[]): Topic | null {
  const topic = topicOf(text);
  if (topic === null) return null;
  const words = terms.map((term) => term.trim().toLowerCase()).filter((term) => term !== '');
  // Where the query is itself a word of the message, the message has it without the echo as well.
  const echoes = words.filter((term) => topicOf(term) === topic);
  return echoes.length === 0
    ? topic
    : topicOf(echoes.reduce((rest, term) => rest.replace(term, '""'), text.toLowerCase()));
}

/** The page's messages. What a background page says too is template, except that nothing is found. */
export function noticesIn(surroundings: Surroundings, terms: readonly string[], background: readonly Page[]): Notice[] {
  const { page, lines, list } = surroundings;
  const isNews = (text: string, topic: Topic): boolean =>
    (topic === 'empty' && list === null) || !background.some((other) => other !== page && textsOf(other).has(text));
  const isShown = ({ element }: Line, topic: Topic): boolean =>
    !isHiddenByClass(element) && (!isAside(element, list?.start ?? null) || (list === null && topic !== 'empty'));

  const notices: Notice[] = [];
  const title = titleOf(page);
  const titleTopic = topicWithout(title, terms);
  if (titleTopic && isNews(title, titleTopic))
    notices.push({ topic: titleTopic, text: title, start: 0, setting: 'heading' });
  for (const line of lines) {
    if (line.operable) continue;
    const text = line.text.slice(0, MAX_MESSAGE);
    const topic = topicWithout(text, terms);
    if (topic === null || !isNews(line.text, topic) || !isShown(line, topic)) continue;
    const setting = settingOf(line.element);
    const isProse = line.text.length > MAX_MESSAGE && setting === 'plain' && list !== null;
    if (!isProse) notices.push({ topic, text, start: line.start, setting });
  }
  return notices;
}
