import type { Affinity } from '../../workload/pod/scheduling.js';
import type { Provider } from './providers.js';

/** A rule that every node but a spot node meets. A node without the label meets it too. */
export type NotSpot =
  | { readonly key: string; readonly operator: 'NotIn'; readonly values: readonly string[] }
  | { readonly key: string; readonly operator: 'DoesNotExist' };

const unless = (key: string, value: string): NotSpot => ({ key, operator: 'NotIn', values: [value] });

const KARPENTER = unless('karpenter.sh/capacity-type', 'spot');
const EKS_AUTO_MODE_DRIVER = 'ebs.csi.eks.amazonaws.com';

/** Each provider gets only its own labels: GKE Autopilot refuses a pod that names another. */
export function notSpotRules(provider: Provider = 'local', diskDriver?: string): readonly NotSpot[] {
  switch (provider) {
    case 'aws':
      // Auto Mode makes no node for a pod that names the label of managed node groups.
      if (diskDriver === EKS_AUTO_MODE_DRIVER) return [KARPENTER];
      return [KARPENTER, unless('eks.amazonaws.com/capacityType', 'SPOT')];
    case 'azure':
      return [KARPENTER, ...['scalesetpriority', 'priority'].map((it) => unless(`kubernetes.azure.com/${it}`, 'spot'))];
    case 'google':
      return [{ key: 'cloud.google.com/gke-spot', operator: 'DoesNotExist' }];
    case 'openstack':
      return [KARPENTER];
    case 'local':
    case 'on-premises':
      return [];
  }
}

/** The affinity with these rules in each of its terms, unless the user has chosen by one of their labels. */
export function offSpotNodes(rules: readonly NotSpot[], affinity: Affinity, nodeSelector: object = {}): Affinity {
  const { nodeAffinity } = affinity;
  const terms = nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [{}];
  const chosenBy = [
    ...Object.keys(nodeSelector),
    ...terms.flatMap(({ matchExpressions = [] }) => matchExpressions.map(({ key }) => key)),
  ];
  if (rules.length === 0 || rules.some(({ key }) => chosenBy.includes(key))) return affinity;
  const nodeSelectorTerms = terms.map((term) => ({
    ...term,
    matchExpressions: [...(term.matchExpressions ?? []), ...rules],
  }));
  return {
    ...affinity,
    nodeAffinity: { ...nodeAffinity, requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } },
  };
}
