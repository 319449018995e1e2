import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useAction } from '../hooks.ts';
import { Callout } from './feedback.tsx';

interface ConfirmProps {
  /** The question. */
  title: string;
  /** The caption of the button that does it. */
  action: string;
  /** The dialog closes once this has succeeded, and otherwise shows why not. */
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

/** Asks before something that cannot be undone. Enter and Escape both cancel. */
export function Confirm({ title, action, onConfirm, onClose, children }: ConfirmProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const doing = useAction();
  const close = (): void => dialog.current?.close();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class="confirm"
      role="alertdialog"
      aria-labelledby="confirm"
      aria-describedby="confirm-text"
      onClose={onClose}
      onCancel={(event) => doing.busy && event.preventDefault()}
    >
      <h2 id="confirm">{title}</h2>
      <div id="confirm-text">{children}</div>
      <Callout tone="bad" text={doing.error} />
      <div class="buttons">
        <button type="button" autofocus disabled={doing.busy} onClick={close}>
          Cancel
        </button>
        <button
          type="button"
          class="danger"
          aria-busy={doing.busy}
          onClick={() => doing.run(() => onConfirm().then(close))}
        >
          {doing.busy && <span class="spinner" />}
          {action}
        </button>
      </div>
    </dialog>
  );
}
