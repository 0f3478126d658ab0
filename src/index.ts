export type * as kubernetes from '../imports/pod.js';
export { type HelmValuesOptions, type MappedValues, propsFromHelmValues } from './helm/mapping/values-to-props.js';
export type { ChartYear } from './helm/values/chart-year.js';
export type { BackupSettings, RepositoryClaim, Retention } from './openstudio/backup/backup-props.js';
export type { DatabaseSettings } from './openstudio/components/database.js';
export type { HandoverSettings } from './openstudio/components/drain.js';
export type { JumpPodSettings } from './openstudio/components/jump-pod.js';
export type { QueueSettings } from './openstudio/components/queue.js';
export type { RserveSettings } from './openstudio/components/rserve.js';
export type { StoreSettings } from './openstudio/components/store.js';
export type { WebPodSettings, WebSettings } from './openstudio/components/web.js';
export type { WebBackgroundSettings } from './openstudio/components/web-background.js';
export type { WorkerPodSettings, WorkerSettings } from './openstudio/components/worker.js';
export type {
  OutstandingWorkAutoscaling,
  WorkerAutoscaling,
  WorkerCount,
} from './openstudio/components/worker-scaling.js';
export type { ComponentSettings } from './openstudio/description/component-settings.js';
export type { ExtraArguments, PodAdditions, ServiceAccountSettings } from './openstudio/description/pod-additions.js';
export type { Environment, EnvironmentFunction, EnvironmentProps } from './openstudio/environment.js';
export { writeEnvironments } from './openstudio/environments.js';
export type { Images } from './openstudio/images.js';
export type { InstallationSettings, NodeGroups } from './openstudio/installation.js';
export type {
  ClusterOnlyExposure,
  Exposure,
  GatewayExposure,
  GatewayReference,
  IngressExposure,
  InternalLoadBalancer,
  LoadBalancerSettings,
  NodePortExposure,
  PublicLoadBalancer,
} from './openstudio/network/exposure-props.js';
export type {
  Database,
  ExternalServer,
  ExternalStore,
  NotExternal,
  Queue,
  Without,
} from './openstudio/network/external-props.js';
export type { WebClient, WebNetworkPolicy } from './openstudio/network/web-policy-props.js';
export type { Provider } from './openstudio/providers.js';
export type { NodeMirrorsSettings, RegistryMirror, RegistrySettings } from './openstudio/registry/registry-props.js';
export { OpenStudioServer } from './openstudio/server.js';
export type { OpenStudioServerProps } from './openstudio/server-props.js';
export { OpenStudioWeb, type OpenStudioWebProps, type WebSurroundings } from './openstudio/standalone-web.js';
export { OpenStudioWorker, type OpenStudioWorkerProps } from './openstudio/standalone-worker.js';
export type { ClaimSettings } from './openstudio/storage/claim.js';
export type {
  ClassStorage,
  ExistingClaimStorage,
  NfsServerSettings,
  NfsStorage,
  SharedClaimSettings,
  SharedStorage,
  SingleNodeStorage,
} from './openstudio/storage/shared-storage-props.js';
export type { StorageClassSettings } from './openstudio/storage/storage-class.js';
export { AutoscaledDeployment } from './workload/autoscaled-deployment.js';
export type {
  AutoscaledDeploymentProps,
  AutoscalingProps,
  DeploymentSettings,
  DisruptionBudget,
  FixedReplicasProps,
} from './workload/deployment-props.js';
export { type GuardSettings, ReplicaGuard, type ReplicaGuardProps } from './workload/guard/replica-guard.js';
export type { ContainerProps, InitContainerProps } from './workload/pod/container.js';
export type { Env, EnvSource } from './workload/pod/env.js';
export type { PodProps } from './workload/pod/pod.js';
export type { Resources } from './workload/pod/resources.js';
export type { RecreateStrategy, RollingUpdateStrategy, Strategy } from './workload/rollout.js';
export { addRuleValidation } from './workload/rule-validation.js';
export type {
  Autoscaling,
  AutoscalingBounds,
  HpaAutoscaling,
  KedaAutoscaling,
  NoHpaMetrics,
} from './workload/scaling/autoscaling.js';
export type { ScalingBehavior, ScalingPolicy, ScalingRules } from './workload/scaling/behavior.js';
export type {
  KedaAuthenticationRef,
  KedaFallback,
  KedaScalingModifiers,
  KedaSettings,
  KedaTiming,
  KedaTrigger,
  SecretKey,
} from './workload/scaling/keda.js';
export type {
  AdapterMetric,
  ContainerResourceMetric,
  DescribedObject,
  ExternalMetric,
  Metric,
  ObjectMetric,
  PodsMetric,
  ResourceMetric,
  ResourceTarget,
  ValueTarget,
} from './workload/scaling/metrics.js';
export type { AutoscaledCount, FixedCount, OptionalCount } from './workload/scaling/replica-owner.js';
