import type { Mapping } from '../../manifests/object.js';
import { CHART_DEFAULTS } from './chart-defaults.js';
import type { ChartYear } from './chart-year.js';
import { mergeValues } from './merge-values.js';

// Null marks a key that the chart did not have yet.
const DEFAULTS_2024 = mergeValues(CHART_DEFAULTS, {
  db: { persistence: { size: '200Gi' } },
  redis: { persistence: { size: '200Gi' } },
  rserve: { number_of_workers: 1 },
  web_background: { number_of_workers: 1 },
  worker_hpa: { targetCPUUtilizationPercentage: 12, scaleUpStabilizationWindowSeconds: null, scalePolicyValue: null },
  nfs_pvc: { storage: '500Gi' },
  'nfs-server-provisioner': {
    resources: { requests: { cpu: '2', memory: '8Gi' } },
    persistence: { size: '550Gi' },
    storageClass: { mountOptions: ['vers=4', 'sync'] },
  },
});

const image = 'nrel/openstudio-server:3.7.0';
const limited = (cpu: string, memory: string) => ({ resources: { limits: { cpu, memory } } });
const WORKER_2023 = { cpu: '1', memory: '3Gi' };

const DEFAULTS_2023 = mergeValues(DEFAULTS_2024, {
  db: { container: limited('1', '8Gi') },
  redis: { container: limited('500m', '2Gi'), persistence: { size: '5Gi' } },
  rserve: { container: { image: 'nrel/openstudio-rserve:3.7.0' } },
  web: {
    passenger_max_request_queue_size: 111,
    passenger_max_pool_size: 21,
    container: { image, ...limited('2', '6Gi') },
  },
  web_background: { container: { image, ...limited('500m', '1Gi') } },
  worker: {
    container: {
      image,
      resources: { requests: WORKER_2023, limits: WORKER_2023 },
      terminationGracePeriodSeconds: 86400,
    },
  },
  // Its HPA stated no behaviour, so Kubernetes' own 300 s applied.
  worker_hpa: { targetCPUUtilizationPercentage: 50, stabilizationWindowSeconds: 300 },
  nfs_pvc: { storage: '1Mi' },
  'nfs-server-provisioner': { resources: null, persistence: { size: '200Gi' } },
});

export const DEFAULTS_BY_YEAR: Readonly<Record<ChartYear, Mapping>> = {
  2023: DEFAULTS_2023,
  2024: DEFAULTS_2024,
  2026: CHART_DEFAULTS,
};
