import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Landmark } from '../../../internal.ts';

const SHOWN_AT_FIRST = 3;

interface OptionsProps {
  options: Landmark[];
  /** Told of the option that gets the pointer or the focus. It stays marked, so that its page can be scrolled. */
  onPoint: (option: Landmark) => void;
  onTake: (choice: Landmark['choice']) => void;
}

/** What was taken, and then the others, each with the button that takes it. */
export function Options({ options, onPoint, onTake }: OptionsProps): JSX.Element | null {
  const [showsAll, setShowsAll] = useState(false);
  if (options.length === 0) return null;
  const ordered = options.toSorted((one, other) => Number(other.isTaken) - Number(one.isTaken));
  const shown = showsAll ? ordered : ordered.slice(0, SHOWN_AT_FIRST);
  return (
    <>
      <ul class="options">
        {shown.map((option, index) => (
          <li key={index} class={option.isTaken ? 'taken' : ''} onPointerEnter={() => onPoint(option)}>
            <span class="entry-name">
              <strong>{option.name}</strong>
              {option.sample && <small title={option.sample}>{option.sample}</small>}
            </span>
            {option.isTaken ? (
              <span class="pill busy">Taken</span>
            ) : (
              <button type="button" onFocus={() => onPoint(option)} onClick={() => onTake(option.choice)}>
                Take this
                <span class="unseen">
                  : {option.name} {option.sample}
                </span>
              </button>
            )}
          </li>
        ))}
      </ul>
      {ordered.length > SHOWN_AT_FIRST && (
        <button type="button" class="link" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Show fewer' : `Show ${ordered.length - SHOWN_AT_FIRST} more`}
        </button>
      )}
    </>
  );
}
