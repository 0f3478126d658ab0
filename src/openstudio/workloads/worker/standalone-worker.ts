import { Chart } from 'cdk8s';
import { Construct } from 'constructs';
import type { AutoscaledDeployment } from '../../../workload/autoscaled-deployment.js';
import { warnAtSynth } from '../../../workload/rule-validation.js';
import { ADDITIONS, withAdditions } from '../../app/additions.js';
import { assemble, deploymentAt } from '../../model/assemble.js';
import { described } from '../../model/describe.js';
import { type InstallationSettings, installationOf, installationSettings } from '../../model/installation.js';
import { nameOf } from '../../model/parts.js';
import { shutOutWarnings } from '../../network/shut-out.js';
import { scratchWarnings } from './scratch-warnings.js';
import { type WorkerSettings, workerComponent, workerSettings } from './worker.js';
import { cooldownWarnings } from './zero-floor.js';

/** The props of workers that stand alone. */
export type OpenStudioWorkerProps = InstallationSettings & WorkerSettings;

export const workerProps = workerSettings.safeExtend(installationSettings.shape);

/** The simulation workers. Each runs one job at a time, and finishes it before it stops. */
export class OpenStudioWorker extends Construct {
  /** Its Deployment. */
  readonly deployment: AutoscaledDeployment;

  constructor(scope: Construct, id: string, props: OpenStudioWorkerProps = {}) {
    const subject = `OpenStudioWorker '${id}'`;
    const description = described(subject, workerProps, props, () => {
      const installation = installationOf(props, Chart.of(scope).namespace);
      const place = { id: 'Resource', field: [], standardName: 'worker' };
      const worker = workerComponent(installation, props, place);
      return { installation, parts: withAdditions(installation, [worker], `${nameOf(worker)}-${ADDITIONS}`) };
    });
    super(scope, id);
    assemble(this, subject, description);
    this.deployment = deploymentAt(this, 'Resource');
    warnAtSynth(this, (objects) =>
      [
        ...cooldownWarnings(description),
        ...scratchWarnings(description),
        ...shutOutWarnings(this.deployment, objects),
      ].map((warning) => `${subject}: ${warning}`),
    );
  }
}
