# Only the Gateway API fields that this project emits, as input for `npm run imports`. Not for a cluster.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: httproutes.gateway.networking.k8s.io
  annotations: { api-approved.kubernetes.io: unapproved }
spec:
  group: gateway.networking.k8s.io
  scope: Namespaced
  names: { kind: HTTPRoute, plural: httproutes }
  versions:
    - name: v1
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
                parentRefs:
                  type: array
                  items:
                    type: object
                    required: [name]
                    properties:
                      group: { type: string }
                      kind: { type: string }
                      name: { type: string }
                      namespace: { type: string }
                      sectionName: { type: string }
                hostnames: { type: array, items: { type: string } }
                rules:
                  type: array
                  items:
                    type: object
                    properties:
                      matches:
                        type: array
                        items:
                          type: object
                          properties:
                            path:
                              type: object
                              properties:
                                type: { type: string }
                                value: { type: string }
                      backendRefs:
                        type: array
                        items:
                          type: object
                          required: [name]
                          properties:
                            group: { type: string }
                            kind: { type: string }
                            name: { type: string }
                            port: { type: integer }
                            weight: { type: integer }
                      timeouts:
                        type: object
                        properties:
                          request: { type: string }
