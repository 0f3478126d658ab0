import { type BackgroundSlice, backgroundProcesses, datapointsInFlight } from '../workloads/web/web-background.js';
import { ceilingOf, type Description, isComponent } from './parts.js';

/** One for each CPU of the node that `local` is sized for. */
const MOST_LOCAL_WORKERS = 4;

/** The limits that suit one computer leave a larger fleet idle. Whoever states `processes` has chosen them. */
export function localWarnings({ parts }: Description, props: BackgroundSlice): string[] {
  if (props.provider !== 'local' || props.webBackground?.processes !== undefined) return [];
  const workers = ceilingOf(parts.filter(isComponent).filter(({ isWorker }) => isWorker));
  if (workers <= MOST_LOCAL_WORKERS) return [];
  return [
    `provider 'local' is sized for one computer: with up to ${workers} workers, it still runs at most ` +
      `${backgroundProcesses(props)} studies at once, and ${datapointsInFlight(props)} datapoints of an algorithm; ` +
      `move to 'on-premises' (docs/providers.md, "Moving from local"), or set webBackground.processes`,
  ];
}
