import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from '../parts/icon.tsx';

interface RowDialogProps {
  title: string;
  /** It has values only, and no page beside them. */
  plain?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

/** The frame in which a row is opened. Escape closes it, and so does a click outside. */
export function RowDialog({ title, plain, onClose, children }: RowDialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class={plain ? 'source values-only' : 'source'}
      aria-labelledby="source"
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && dialog.current?.close()}
    >
      <div class="source-head">
        <h2 id="source">{title}</h2>
        <button type="button" class="bare" aria-label="Close" onClick={() => dialog.current?.close()}>
          <Icon name="close" />
        </button>
      </div>
      {children}
    </dialog>
  );
}
