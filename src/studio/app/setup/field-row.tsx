import type { JSX, TargetedInputEvent } from 'preact';
import { counted } from '../../../core/describe.ts';
import type { Field, FieldHint, Setting } from '../../../core/query.ts';
import { pinFor } from './pins.ts';

const ROLES: Record<FieldHint, string> = {
  keywords: 'Keywords',
  sort: 'Order of the results',
  format: 'Format of the results',
  operator: 'How another field is matched',
  date: 'Date',
  number: 'Number',
  era: 'Era',
  year: 'Year',
  month: 'Month',
  day: 'Day',
};
const FREE = 'Leave to Dredge';

interface FieldRowProps {
  field: Field;
  /** Undefined while the field is free. */
  pin: Setting | undefined;
  onPin: (pin: Setting | undefined) => void;
}

function describeField({ hint, bound, choices, required }: Field): string {
  const kind = hint ? ROLES[hint] : !choices && 'Text';
  const end = bound && (bound === 'from' ? 'start of a range' : 'end of a range');
  return [kind, end, choices && counted(choices.length, 'choice'), required && 'required'].filter(Boolean).join(', ');
}

function Control({ field, pin, onPin }: FieldRowProps): JSX.Element {
  const { choices, accepts } = field;
  if (!choices) {
    const shared = {
      value: String(pin ?? ''),
      onInput: ({ currentTarget }: TargetedInputEvent<HTMLInputElement>) => onPin(currentTarget.value || undefined),
    };
    return accepts?.type === 'date' ? <input type="date" {...shared} /> : <input placeholder={FREE} {...shared} />;
  }
  const pins = choices.map(pinFor);
  return (
    <select
      value={pin === undefined ? -1 : pins.indexOf(String(pin))}
      onChange={({ currentTarget }) => onPin(pins[Number(currentTarget.value)])}
    >
      <option value={-1}>{FREE}</option>
      {choices.map((choice, index) => (
        <option key={index} value={index}>
          {choice.label || pins[index] || '(empty)'}
        </option>
      ))}
    </select>
  );
}

/** A field as Dredge understood it, with the means to pin it. */
export function FieldRow(props: FieldRowProps): JSX.Element {
  const { field, pin } = props;
  return (
    <label class={pin === undefined ? 'field' : 'field pinned'}>
      <span>
        <strong>{field.label || field.name}</strong>
        <small>{describeField(field)}</small>
      </span>
      <span class="pin-mark">{pin !== undefined && <span class="pill busy">Pinned</span>}</span>
      <Control {...props} />
    </label>
  );
}
