import type { JSX } from 'preact';
import type { HarvestView } from '../../contract.ts';
import { ColumnsPanel } from '../columns/panel.tsx';
import { ReadingCard } from '../reading/card.tsx';
import { linkTo, type Section, SECTIONS } from '../routes.ts';
import { HistoryPanel } from './history.tsx';
import { ProofPanel } from './proof.tsx';

const PANELS: Record<Section, [label: string, (props: { view: HarvestView; onChange: () => void }) => JSX.Element]> = {
  reading: ['Form and list', ReadingCard],
  columns: ['Types and personal data', ColumnsPanel],
  proof: ['Proof', ProofPanel],
  history: ['History', HistoryPanel],
};

/** The links between a harvest's table and its other sides. */
export function SectionLinks({ view, section }: { view: HarvestView; section?: Section }): JSX.Element {
  return (
    <nav class="sections" aria-label="This harvest">
      {[undefined, ...SECTIONS].map((each) => (
        <a
          key={each ?? ''}
          href={linkTo({ screen: 'harvest', harvest: view, section: each })}
          aria-current={each === section ? 'page' : undefined}
        >
          {each ? PANELS[each][0] : 'Table'}
        </a>
      ))}
    </nav>
  );
}

export function SectionPanel({
  section,
  ...props
}: {
  section: Section;
  view: HarvestView;
  onChange: () => void;
}): JSX.Element {
  const [, Panel] = PANELS[section];
  return <Panel {...props} />;
}
