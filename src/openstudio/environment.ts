import type { Chart } from 'cdk8s';
import type { OpenStudioServer } from './server.js';
import type { OpenStudioServerProps } from './server-props.js';

/** What becomes one folder of `dist/`: the server's props, or a function that fills a chart. */
export type Environment = EnvironmentProps | EnvironmentFunction;

/** The server's props, and a way to change what they cannot. */
export interface EnvironmentProps extends OpenStudioServerProps {
  /**
   * Adds objects to the chart, or patches the server's, before the rules run. New objects are in the server's
   * namespace unless they name another. It may not be async.
   * @default the server's objects as they are
   */
  readonly customize?: (chart: Chart, server: OpenStudioServer) => void;
}

/**
 * Fills an empty chart, as a rule with an `OpenStudioServer` and more. The chart's namespace is `openstudio-server`.
 * It may not be async.
 */
export type EnvironmentFunction = (chart: Chart) => void;
