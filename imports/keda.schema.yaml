# Only the KEDA fields that this project emits, as input for `npm run imports`. Not for a cluster.
# The cluster tests check the output against KEDA's own definitions.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: scaledobjects.keda.sh
spec:
  group: keda.sh
  scope: Namespaced
  names: { kind: ScaledObject, plural: scaledobjects }
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [scaleTargetRef, triggers]
              properties:
                scaleTargetRef:
                  type: object
                  required: [name]
                  properties:
                    apiVersion: { type: string }
                    kind: { type: string }
                    name: { type: string }
                minReplicaCount: { type: integer }
                maxReplicaCount: { type: integer }
                pollingInterval: { type: integer }
                cooldownPeriod: { type: integer }
                initialCooldownPeriod: { type: integer }
                fallback:
                  type: object
                  required: [failureThreshold, replicas]
                  properties:
                    failureThreshold: { type: integer }
                    replicas: { type: integer }
                    behavior: { type: string }
                advanced:
                  type: object
                  properties:
                    scalingModifiers:
                      type: object
                      properties:
                        formula: { type: string }
                        target: { type: string }
                    horizontalPodAutoscalerConfig:
                      type: object
                      properties:
                        name: { type: string }
                        behavior:
                          type: object
                          properties:
                            scaleUp: &scalingRules
                              type: object
                              properties:
                                stabilizationWindowSeconds: { type: integer }
                                selectPolicy: { type: string }
                                policies:
                                  type: array
                                  items:
                                    type: object
                                    required: [type, value, periodSeconds]
                                    properties:
                                      type: { type: string }
                                      value: { type: integer }
                                      periodSeconds: { type: integer }
                            scaleDown: *scalingRules
                triggers:
                  type: array
                  items:
                    type: object
                    required: [type, metadata]
                    properties:
                      type: { type: string }
                      name: { type: string }
                      metricType: { type: string }
                      useCachedMetrics: { type: boolean }
                      metadata:
                        type: object
                        additionalProperties: { type: string }
                      authenticationRef:
                        type: object
                        required: [name]
                        properties:
                          name: { type: string }
                          kind: { type: string }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: triggerauthentications.keda.sh
spec:
  group: keda.sh
  scope: Namespaced
  names: { kind: TriggerAuthentication, plural: triggerauthentications }
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              properties:
                secretTargetRef:
                  type: array
                  items:
                    type: object
                    required: [parameter, name, key]
                    properties:
                      parameter: { type: string }
                      name: { type: string }
                      key: { type: string }
