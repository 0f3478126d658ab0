import * as z from 'zod';
import { labels, matching } from '../../props/fields.js';
import { schemaOf } from '../../props/schema-of.js';
import { type WebClient, webClient } from '../network/web-policy-props.js';

/** How your Prometheus and Grafana find the metrics, the alerts and the dashboard. */
export interface MonitoringSettings {
  /**
   * `false` is for a Prometheus without its operator. A ConfigMap with the alerts then takes the place of the
   * ServiceMonitor and the PrometheusRule.
   * @default true
   */
  readonly operator?: boolean;
  /**
   * The labels by which your Prometheus selects ServiceMonitors and rules. kube-prometheus-stack wants `release`, with
   * the name of its own Helm release.
   * @default none
   */
  readonly labels?: Readonly<Record<string, string>>;
  /**
   * Further labels for the dashboard's ConfigMap, which has `grafana_dashboard: '1'`.
   * @default none
   */
  readonly dashboardLabels?: Readonly<Record<string, string>>;
  /**
   * Prometheus's pods, which `webNetworkPolicy` then admits. Web has one port, so they can reach the whole app.
   * @default those labelled `app.kubernetes.io/name: prometheus` in the namespace 'monitoring'
   */
  readonly prometheus?: WebClient;
  /**
   * Where you publish docs/runbook.md. Each alert links to a heading in it.
   * @default its path in this package, docs/runbook.md
   */
  readonly runbookUrl?: string;
}

export const monitoringSettings = schemaOf<MonitoringSettings>()({
  operator: z.boolean().optional(),
  labels: labels.optional(),
  dashboardLabels: labels.optional(),
  prometheus: webClient.optional(),
  // Prometheus would take braces for a template.
  runbookUrl: matching(
    'https?://(?:(?![#{}])[!-~])+',
    "an address such as 'https://wiki.example.org/runbook', with no '#', braces or spaces",
    1024,
  ).optional(),
});

const USUAL_PROMETHEUS: WebClient = { namespace: 'monitoring', podLabels: { 'app.kubernetes.io/name': 'prometheus' } };

/** The pods that read the metrics from web. */
export function scrapersOf(settings: MonitoringSettings | undefined): WebClient[] {
  return settings ? [settings.prometheus ?? USUAL_PROMETHEUS] : [];
}
