import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Icon, type IconName } from './icon.tsx';

interface MenuProps {
  label: string;
  icon: IconName;
  primary?: boolean;
  /** Shows that something chosen here is under way. The button keeps its size, so that its neighbours stay put. */
  busy?: boolean;
  children: (close: () => void) => ComponentChildren;
}

/** A button that opens a panel under it. Escape closes the panel, and so does clicking or tabbing elsewhere. */
export function Menu({ label, icon, primary, busy, children }: MenuProps): JSX.Element {
  const [open, setOpen] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const close = (): void => {
    setOpen(false);
    root.current?.querySelector('button')?.focus();
  };
  useEffect(() => {
    if (!open) return;
    const listening = new AbortController();
    const leave = ({ target }: Event): void => {
      if (!root.current?.contains(target as Node)) setOpen(false);
    };
    for (const type of ['pointerdown', 'focusin']) document.addEventListener(type, leave, listening);
    document.addEventListener('keydown', ({ key }) => key === 'Escape' && close(), listening);
    root.current?.querySelector('.menu-panel')?.scrollIntoView({ block: 'nearest' });
    return () => listening.abort();
  }, [open]);
  return (
    <div class="menu" ref={root}>
      <button
        type="button"
        class={primary ? 'primary' : ''}
        aria-expanded={open}
        aria-busy={busy}
        onClick={() => setOpen(!open)}
      >
        {busy ? <span class="spinner" /> : <Icon name={icon} />}
        {label}
      </button>
      {open && <div class="menu-panel">{children(close)}</div>}
    </div>
  );
}
