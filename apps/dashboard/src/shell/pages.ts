import type { ComponentType } from 'react';
import { AdjustmentsPage } from '../adjustments/adjustments-page.js';
import type { Live } from '../api/use-live.js';
import { ComparePage } from '../compare/compare-page.js';
import { DataPage } from '../data/data-page.js';
import { IncidentsPage } from '../incidents/incidents-page.js';
import { MonitorsPage } from '../monitors/monitors-page.js';
import { Overview } from '../overview/overview.js';
import { ReasonsPage } from '../reasons/reasons-page.js';
import { ReportPage } from '../report/report-page.js';
import { TriagePage } from '../triage/triage-page.js';
import { TryPage } from '../try/try-page.js';
import type { Page, View } from '../view/view.js';

export interface PageProps {
  view: View;
  live: Live;
  /** The file that is being uploaded. It outlives a page, since the first-run screen gives way when posts arrive. */
  file?: File;
  onFile: (file: File | undefined) => void;
}

interface PageEntry {
  label: string;
  Content: ComponentType<PageProps>;
  /** Left out of the navigation. */
  unlisted?: true;
  /** What its link in the navigation changes besides the page. */
  onEnter?: Partial<View>;
}

/** In the order of the navigation. */
export const PAGES: Record<Page, PageEntry> = {
  overview: { label: 'Overview', Content: Overview },
  incidents: { label: 'Incidents', Content: IncidentsPage },
  compare: {
    label: 'Compare',
    Content: ComparePage,
    onEnter: { field: undefined, value: undefined },
  },
  reasons: { label: 'Why it moved', Content: ReasonsPage },
  triage: { label: 'Triage', Content: TriagePage },
  monitors: { label: 'Monitors', Content: MonitorsPage },
  adjustments: { label: 'Adjustments', Content: AdjustmentsPage },
  data: { label: 'Data', Content: DataPage },
  try: { label: 'Try a text', Content: TryPage },
  report: { label: 'Report', Content: ReportPage, unlisted: true },
};
