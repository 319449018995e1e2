import type { JSX, TargetedKeyboardEvent, TargetedPointerEvent } from 'preact';

/** In pixels. */
const WIDTH = { least: 48, most: 4000, step: 60 };
const STEPS = new Map([
  ['ArrowRight', WIDTH.step],
  ['ArrowLeft', -WIDTH.step],
]);

/** Takes a column's new width in pixels, or nothing to have it fit its rows again. */
type OnResize = (width?: number) => void;

const widthAround = (part: Element): number => part.parentElement?.getBoundingClientRect().width ?? 0;
const bounded = (width: number): number => Math.round(Math.min(Math.max(width, WIDTH.least), WIDTH.most));

/** For the button in a column's heading: the left and right arrows narrow and widen the column. */
export function resizeByKey(event: TargetedKeyboardEvent<HTMLElement>, onResize: OnResize): void {
  const step = STEPS.get(event.key);
  if (!step) return;
  event.preventDefault();
  onResize(bounded(widthAround(event.currentTarget) + step));
}

/** The edge of a column's heading, which is dragged to set its width. */
export function Resizer({ onResize }: { onResize: OnResize }): JSX.Element {
  const drag = ({ currentTarget: edge, clientX, pointerId }: TargetedPointerEvent<HTMLElement>): void => {
    const [offset, dragging] = [widthAround(edge) - clientX, new AbortController()];
    edge.setPointerCapture(pointerId);
    edge.addEventListener('pointermove', (moved) => onResize(bounded(offset + moved.clientX)), dragging);
    edge.addEventListener('lostpointercapture', () => dragging.abort(), dragging);
  };
  return <span class="resizer" title="Drag to set the width" onPointerDown={drag} onDblClick={() => onResize()} />;
}
