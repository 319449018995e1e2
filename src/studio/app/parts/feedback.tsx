import type { ComponentChildren, JSX } from 'preact';
import type { HarvestCard } from '../../contract.ts';
import { inStudioWords, termsIn } from '../messages.ts';
import { standingOf } from '../wording.ts';
import { Icon } from './icon.tsx';

export function Standing({ harvest }: { harvest: HarvestCard }): JSX.Element {
  const { label, tone } = standingOf(harvest);
  return <span class={`pill ${tone}`}>{label}</span>;
}

/** A message, with what it has in backticks set as code. */
export function Message({ text }: { text: string }): JSX.Element {
  return (
    <p class="message">{text.split('`').map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</p>
  );
}

interface CalloutProps {
  tone: 'bad' | 'fair' | 'plain';
  title?: string;
  /** Without one, nothing is shown. */
  text: string | null | undefined;
  /** The text is a site's, and is not put in the studio's words. */
  verbatim?: boolean;
  children?: ComponentChildren;
}

export function Callout({ tone, title, text, verbatim, children }: CalloutProps): JSX.Element | null {
  if (!text) return null;
  return (
    <div class={`callout ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon name={tone === 'plain' ? 'info' : 'alert'} />
      <div>
        {title && <strong>{title}</strong>}
        <Message text={(!verbatim && inStudioWords(text)) || text} />
        {children && <div class="buttons">{children}</div>}
      </div>
    </div>
  );
}

interface TermsProps {
  /** The library's request for consent. Without one, nothing is shown. */
  message: string | null | undefined;
  onAccept: () => void;
  children?: ComponentChildren;
}

export function Terms({ message, onAccept, children }: TermsProps): JSX.Element {
  return (
    <Callout tone="fair" title="Only you can accept these terms" text={message && termsIn(message)} verbatim>
      <button type="button" class="primary" onClick={onAccept}>
        I accept them, and they allow a harvest
      </button>
      {children}
    </Callout>
  );
}

export function Waiting({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <p class="placeholder" role="status">
      <span class="spinner" />
      {children}
    </p>
  );
}
