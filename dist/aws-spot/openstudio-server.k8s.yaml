apiVersion: v1
kind: Namespace
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: openstudio-server
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: high-priority
value: 1000000
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: low-priority
value: 10000
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: ssd
allowVolumeExpansion: true
parameters:
  type: gp3
provisioner: ebs.csi.aws.com
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  name: nfs
allowVolumeExpansion: false
mountOptions:
  - vers=3
  - sync
provisioner: cluster.local/openstudio-server-nfs-server-provisioner
reclaimPolicy: Delete
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    release: openstudio-server
  name: openstudio-server-nfs-server-provisioner
  namespace: openstudio-server
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    release: openstudio-server
  name: openstudio-server-nfs-server-provisioner
rules:
  - apiGroups:
      - ""
    resources:
      - persistentvolumes
    verbs:
      - get
      - list
      - watch
      - create
      - delete
  - apiGroups:
      - ""
    resources:
      - persistentvolumeclaims
    verbs:
      - get
      - list
      - watch
      - update
  - apiGroups:
      - storage.k8s.io
    resources:
      - storageclasses
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - events
    verbs:
      - list
      - watch
      - create
      - update
      - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    release: openstudio-server
  name: openstudio-server-nfs-server-provisioner
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: openstudio-server-nfs-server-provisioner
subjects:
  - kind: ServiceAccount
    name: openstudio-server-nfs-server-provisioner
    namespace: openstudio-server
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    release: openstudio-server
  name: openstudio-server-nfs-server-provisioner
  namespace: openstudio-server
rules:
  - apiGroups:
      - ""
    resources:
      - services
    verbs:
      - get
  - apiGroups:
      - ""
    resources:
      - endpoints
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    release: openstudio-server
  name: openstudio-server-nfs-server-provisioner
  namespace: openstudio-server
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: openstudio-server-nfs-server-provisioner
subjects:
  - kind: ServiceAccount
    name: openstudio-server-nfs-server-provisioner
    namespace: openstudio-server
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    release: openstudio-server
  name: nfs-pvc-data
  namespace: openstudio-server
spec:
  accessModes:
    - ReadWriteOnce
  resources:
    requests:
      storage: 110Gi
  storageClassName: ssd
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    release: openstudio-server
  name: nfs-pvc
  namespace: openstudio-server
spec:
  accessModes:
    - ReadWriteMany
  resources:
    requests:
      storage: 100Gi
  storageClassName: nfs
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    release: openstudio-server
  name: db
  namespace: openstudio-server
spec:
  accessModes:
    - ReadWriteOnce
  resources:
    requests:
      storage: 100Gi
  storageClassName: ssd
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    release: openstudio-server
  name: redis
  namespace: openstudio-server
spec:
  accessModes:
    - ReadWriteOnce
  resources:
    requests:
      storage: 100Gi
  storageClassName: ssd
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    release: openstudio-server
  name: db
  namespace: openstudio-server
spec:
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app: web
              release: openstudio-server
        - podSelector:
            matchLabels:
              app: web-background
              release: openstudio-server
        - podSelector:
            matchLabels:
              app: worker
              release: openstudio-server
        - podSelector:
            matchLabels:
              app: worker-spot
              release: openstudio-server
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: keda
      ports:
        - port: 27017
          protocol: TCP
  podSelector:
    matchLabels:
      app: db
      release: openstudio-server
  policyTypes:
    - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    release: openstudio-server
  name: queue
  namespace: openstudio-server
spec:
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app: web
              release: openstudio-server
        - podSelector:
            matchLabels:
              app: web-background
              release: openstudio-server
        - podSelector:
            matchLabels:
              app: worker
              release: openstudio-server
        - podSelector:
            matchLabels:
              app: worker-spot
              release: openstudio-server
      ports:
        - port: 6379
          protocol: TCP
  podSelector:
    matchLabels:
      app: redis
      release: openstudio-server
  policyTypes:
    - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    release: openstudio-server
  name: rserve
  namespace: openstudio-server
spec:
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app: web
              release: openstudio-server
        - podSelector:
            matchLabels:
              app: web-background
              release: openstudio-server
      ports:
        - port: 6311
          protocol: TCP
  podSelector:
    matchLabels:
      app: rserve
      release: openstudio-server
  policyTypes:
    - Ingress
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    release: openstudio-server
  name: openstudio-server-nfs-server-provisioner
  namespace: openstudio-server
spec:
  ports:
    - name: nfs
      port: 2049
      protocol: TCP
      targetPort: nfs
    - name: nfs-udp
      port: 2049
      protocol: UDP
      targetPort: nfs-udp
    - name: nlockmgr
      port: 32803
      protocol: TCP
      targetPort: nlockmgr
    - name: nlockmgr-udp
      port: 32803
      protocol: UDP
      targetPort: nlockmgr-udp
    - name: mountd
      port: 20048
      protocol: TCP
      targetPort: mountd
    - name: mountd-udp
      port: 20048
      protocol: UDP
      targetPort: mountd-udp
    - name: rquotad
      port: 875
      protocol: TCP
      targetPort: rquotad
    - name: rquotad-udp
      port: 875
      protocol: UDP
      targetPort: rquotad-udp
    - name: rpcbind
      port: 111
      protocol: TCP
      targetPort: rpcbind
    - name: rpcbind-udp
      port: 111
      protocol: UDP
      targetPort: rpcbind-udp
    - name: statd
      port: 662
      protocol: TCP
      targetPort: statd
    - name: statd-udp
      port: 662
      protocol: UDP
      targetPort: statd-udp
  selector:
    app: nfs-server-provisioner
    release: openstudio-server
---
apiVersion: v1
kind: Service
metadata:
  labels:
    release: openstudio-server
  name: db
  namespace: openstudio-server
spec:
  ports:
    - name: db
      port: 27017
      protocol: TCP
      targetPort: 27017
  selector:
    app: db
    release: openstudio-server
---
apiVersion: v1
kind: Service
metadata:
  labels:
    release: openstudio-server
  name: queue
  namespace: openstudio-server
spec:
  ports:
    - name: redis
      port: 6379
      protocol: TCP
      targetPort: 6379
  selector:
    app: redis
    release: openstudio-server
---
apiVersion: v1
kind: Service
metadata:
  labels:
    release: openstudio-server
  name: rserve
  namespace: openstudio-server
spec:
  ports:
    - name: rserve
      port: 6311
      protocol: TCP
      targetPort: 6311
  selector:
    app: rserve
    release: openstudio-server
---
apiVersion: v1
kind: Service
metadata:
  labels:
    release: openstudio-server
  name: web
  namespace: openstudio-server
spec:
  ports:
    - name: http
      port: 80
      protocol: TCP
      targetPort: 80
  selector:
    app: web
    release: openstudio-server
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    service.beta.kubernetes.io/aws-load-balancer-internal: "true"
    service.beta.kubernetes.io/aws-load-balancer-scheme: internal
  labels:
    release: openstudio-server
  name: ingress-load-balancer
  namespace: openstudio-server
spec:
  externalTrafficPolicy: Local
  ports:
    - name: http
      port: 80
      protocol: TCP
      targetPort: 80
  selector:
    app: web
    release: openstudio-server
  type: LoadBalancer
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
    single-owner/replicas: "1"
  labels:
    release: openstudio-server
  name: openstudio-server-nfs-server-provisioner
  namespace: openstudio-server
spec:
  replicas: 1
  selector:
    matchLabels:
      app: nfs-server-provisioner
      release: openstudio-server
  strategy:
    type: Recreate
  template:
    metadata:
      labels:
        app: nfs-server-provisioner
        release: openstudio-server
    spec:
      automountServiceAccountToken: true
      containers:
        - args:
            - "-provisioner=cluster.local/openstudio-server-nfs-server-provisioner"
          env:
            - name: POD_IP
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: status.podIP
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.namespace
            - name: SERVICE_NAME
              value: openstudio-server-nfs-server-provisioner
          image: quay.io/kubernetes_incubator/nfs-provisioner:v2.3.0
          imagePullPolicy: IfNotPresent
          name: nfs-server-provisioner
          ports:
            - containerPort: 2049
              name: nfs
              protocol: TCP
            - containerPort: 2049
              name: nfs-udp
              protocol: UDP
            - containerPort: 32803
              name: nlockmgr
              protocol: TCP
            - containerPort: 32803
              name: nlockmgr-udp
              protocol: UDP
            - containerPort: 20048
              name: mountd
              protocol: TCP
            - containerPort: 20048
              name: mountd-udp
              protocol: UDP
            - containerPort: 875
              name: rquotad
              protocol: TCP
            - containerPort: 875
              name: rquotad-udp
              protocol: UDP
            - containerPort: 111
              name: rpcbind
              protocol: TCP
            - containerPort: 111
              name: rpcbind-udp
              protocol: UDP
            - containerPort: 662
              name: statd
              protocol: TCP
            - containerPort: 662
              name: statd-udp
              protocol: UDP
          resources:
            requests:
              cpu: 250m
              memory: 1Gi
          securityContext:
            capabilities:
              add:
                - DAC_READ_SEARCH
                - SYS_RESOURCE
          volumeMounts:
            - mountPath: /export
              name: data
      enableServiceLinks: false
      priorityClassName: high-priority
      serviceAccountName: openstudio-server-nfs-server-provisioner
      terminationGracePeriodSeconds: 100
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: nfs-pvc-data
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    single-owner/replicas: "1"
  labels:
    release: openstudio-server
  name: db
  namespace: openstudio-server
spec:
  replicas: 1
  selector:
    matchLabels:
      app: db
      release: openstudio-server
  strategy:
    type: Recreate
  template:
    metadata:
      labels:
        app: db
        release: openstudio-server
    spec:
      automountServiceAccountToken: false
      containers:
        - env:
            - name: MONGO_INITDB_ROOT_USERNAME
              valueFrom:
                secretKeyRef:
                  key: mongo-username
                  name: openstudio-server-credentials
            - name: MONGO_INITDB_ROOT_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: mongo-password
                  name: openstudio-server-credentials
          image: mongo:6.0.7
          imagePullPolicy: IfNotPresent
          name: mongo-db
          ports:
            - containerPort: 27017
              name: db
          readinessProbe:
            failureThreshold: 12
            tcpSocket:
              port: 27017
            timeoutSeconds: 5
          resources:
            requests:
              cpu: "1"
              memory: 4Gi
          volumeMounts:
            - mountPath: /data/db
              name: db
      enableServiceLinks: false
      priorityClassName: high-priority
      volumes:
        - name: db
          persistentVolumeClaim:
            claimName: db
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    single-owner/replicas: "1"
  labels:
    release: openstudio-server
  name: redis
  namespace: openstudio-server
spec:
  replicas: 1
  selector:
    matchLabels:
      app: redis
      release: openstudio-server
  strategy:
    type: Recreate
  template:
    metadata:
      labels:
        app: redis
        release: openstudio-server
    spec:
      automountServiceAccountToken: false
      containers:
        - args:
            - redis-server
            - "--appendonly"
            - "yes"
            - "--requirepass"
            - $(REDIS_PASSWORD)
            - "--maxclients"
            - "10000"
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: redis-password
                  name: openstudio-server-credentials
          image: redis:6.0.9
          imagePullPolicy: IfNotPresent
          name: redis
          ports:
            - containerPort: 6379
              name: redis
          readinessProbe:
            failureThreshold: 12
            tcpSocket:
              port: 6379
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 250m
              memory: 1Gi
          volumeMounts:
            - mountPath: /data
              name: redis
      enableServiceLinks: false
      priorityClassName: high-priority
      volumes:
        - name: redis
          persistentVolumeClaim:
            claimName: redis
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    single-owner/replicas: "1"
  labels:
    release: openstudio-server
  name: rserve
  namespace: openstudio-server
spec:
  replicas: 1
  selector:
    matchLabels:
      app: rserve
      release: openstudio-server
  strategy:
    type: Recreate
  template:
    metadata:
      labels:
        app: rserve
        release: openstudio-server
    spec:
      automountServiceAccountToken: false
      containers:
        - env:
            - name: SECRET_KEY_BASE
              valueFrom:
                secretKeyRef:
                  key: secret-key-base
                  name: openstudio-server-credentials
            - name: MONGO_USER
              valueFrom:
                secretKeyRef:
                  key: mongo-username
                  name: openstudio-server-credentials
            - name: MONGO_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: mongo-password
                  name: openstudio-server-credentials
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: redis-password
                  name: openstudio-server-credentials
            - name: REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@queue:6379
            - name: OS_SERVER_NUMBER_OF_WORKERS
              value: "30"
          image: nrel/openstudio-rserve:3.11.0
          imagePullPolicy: IfNotPresent
          livenessProbe:
            exec:
              command:
                - /bin/sh
                - "-c"
                - grep -qs ' /mnt/openstudio ' /proc/mounts && stat /mnt/openstudio >/dev/null
            failureThreshold: 5
            periodSeconds: 120
            timeoutSeconds: 100
          name: rserve
          ports:
            - containerPort: 6311
              name: rserve
          resources:
            requests:
              cpu: "1"
              memory: 2Gi
          volumeMounts:
            - mountPath: /mnt/openstudio
              name: nfs
      enableServiceLinks: false
      priorityClassName: high-priority
      terminationGracePeriodSeconds: 60
      volumes:
        - name: nfs
          persistentVolumeClaim:
            claimName: nfs-pvc
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    single-owner/replicas: "1"
  labels:
    release: openstudio-server
  name: web-background
  namespace: openstudio-server
spec:
  progressDeadlineSeconds: 15600
  replicas: 1
  selector:
    matchLabels:
      app: web-background
      release: openstudio-server
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        karpenter.sh/do-not-disrupt: "true"
      labels:
        app: web-background
        release: openstudio-server
    spec:
      automountServiceAccountToken: false
      containers:
        - command:
            - /bin/bash
            - "-c"
            - cd /opt/openstudio/server && bundle exec rake environment resque:workers; exit
          env:
            - name: SECRET_KEY_BASE
              valueFrom:
                secretKeyRef:
                  key: secret-key-base
                  name: openstudio-server-credentials
            - name: MONGO_USER
              valueFrom:
                secretKeyRef:
                  key: mongo-username
                  name: openstudio-server-credentials
            - name: MONGO_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: mongo-password
                  name: openstudio-server-credentials
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: redis-password
                  name: openstudio-server-credentials
            - name: REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@queue:6379
            - name: QUEUES
              value: background,analyses
            - name: COUNT
              value: "30"
            - name: OS_SERVER_NUMBER_OF_WORKERS
              value: "30"
          image: nrel/openstudio-server:3.11.0
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - /bin/sh
                  - "-c"
                  - |
                    told=
                    quit() {
                      case "$told " in *" $1:$2 "*) return ;; esac
                      told="$told $1:$2"
                      kill -QUIT "$2"
                    }
                    while pgrep -f '^resque|resque:wor[k]|/start-worker[s]' >/dev/null; do
                      for pid in $(pgrep -f '^resque-[0-9]'); do
                        parent=$(ps -o ppid= -p "$pid") || continue
                        case "$(ps -o args= -p $parent 2>/dev/null)" in resque*) ;; *) quit working "$pid" ;; esac
                      done
                      for pid in $(pgrep -f 'rake .*resque:wor[k] *$'); do
                        pgrep -P "$pid" >/dev/null || quit loading "$pid"
                      done
                      pkill -f 'bin/wait-for-i[t] '
                      sleep 1
                    done
          livenessProbe:
            exec:
              command:
                - /bin/sh
                - "-c"
                - grep -qs ' /mnt/openstudio ' /proc/mounts && stat /mnt/openstudio >/dev/null
            failureThreshold: 5
            periodSeconds: 120
            timeoutSeconds: 100
          name: web-background
          resources:
            requests:
              cpu: 250m
              memory: 10385Mi
          volumeMounts:
            - mountPath: /mnt/openstudio
              name: nfs
      enableServiceLinks: false
      priorityClassName: high-priority
      terminationGracePeriodSeconds: 15000
      volumes:
        - name: nfs
          persistentVolumeClaim:
            claimName: nfs-pvc
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    single-owner/replicas: "1"
  labels:
    release: openstudio-server
  name: web
  namespace: openstudio-server
spec:
  replicas: 1
  selector:
    matchLabels:
      app: web
      release: openstudio-server
  strategy:
    type: Recreate
  template:
    metadata:
      labels:
        app: web
        release: openstudio-server
    spec:
      automountServiceAccountToken: false
      containers:
        - command:
            - /usr/local/bin/rails-entrypoint
            - /usr/local/bin/start-server
          env:
            - name: SECRET_KEY_BASE
              valueFrom:
                secretKeyRef:
                  key: secret-key-base
                  name: openstudio-server-credentials
            - name: MONGO_USER
              valueFrom:
                secretKeyRef:
                  key: mongo-username
                  name: openstudio-server-credentials
            - name: MONGO_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: mongo-password
                  name: openstudio-server-credentials
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: redis-password
                  name: openstudio-server-credentials
            - name: REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@queue:6379
            - name: QUEUES
              value: analysis_wrappers
            - name: OS_SERVER_NUMBER_OF_WORKERS
              value: "30"
            - name: MAX_REQUESTS
              value: "546"
            - name: MAX_POOL
              value: "7"
          image: nrel/openstudio-server:3.11.0
          imagePullPolicy: IfNotPresent
          livenessProbe:
            exec:
              command:
                - /bin/sh
                - "-c"
                - grep -qs ' /mnt/openstudio ' /proc/mounts && stat /mnt/openstudio >/dev/null
            failureThreshold: 5
            periodSeconds: 120
            timeoutSeconds: 100
          name: web
          ports:
            - containerPort: 80
              name: http
          readinessProbe:
            failureThreshold: 30
            httpGet:
              path: /about
              port: 80
            periodSeconds: 20
            timeoutSeconds: 120
          resources:
            requests:
              cpu: "1"
              memory: 2Gi
          volumeMounts:
            - mountPath: /mnt/openstudio
              name: nfs
      enableServiceLinks: false
      priorityClassName: high-priority
      terminationGracePeriodSeconds: 60
      volumes:
        - name: nfs
          persistentVolumeClaim:
            claimName: nfs-pvc
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    single-owner/replicas: autoscaler
  labels:
    release: openstudio-server
  name: worker
  namespace: openstudio-server
spec:
  progressDeadlineSeconds: 15600
  selector:
    matchLabels:
      app: worker
      release: openstudio-server
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        karpenter.sh/do-not-disrupt: "true"
      labels:
        app: worker
        release: openstudio-server
    spec:
      automountServiceAccountToken: false
      containers:
        - command:
            - /usr/local/bin/start-workers
          env:
            - name: SECRET_KEY_BASE
              valueFrom:
                secretKeyRef:
                  key: secret-key-base
                  name: openstudio-server-credentials
            - name: MONGO_USER
              valueFrom:
                secretKeyRef:
                  key: mongo-username
                  name: openstudio-server-credentials
            - name: MONGO_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: mongo-password
                  name: openstudio-server-credentials
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: redis-password
                  name: openstudio-server-credentials
            - name: REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@queue:6379
            - name: QUEUES
              value: requeued,simulations
            - name: COUNT
              value: "1"
          image: nrel/openstudio-server:3.11.0
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - /bin/sh
                  - "-c"
                  - |
                    told=
                    quit() {
                      case "$told " in *" $1:$2 "*) return ;; esac
                      told="$told $1:$2"
                      kill -QUIT "$2"
                    }
                    while pgrep -f '^resque|resque:wor[k]|/start-worker[s]' >/dev/null; do
                      for pid in $(pgrep -f '^resque-[0-9]'); do
                        parent=$(ps -o ppid= -p "$pid") || continue
                        case "$(ps -o args= -p $parent 2>/dev/null)" in resque*) ;; *) quit working "$pid" ;; esac
                      done
                      for pid in $(pgrep -f 'rake .*resque:wor[k] *$'); do
                        pgrep -P "$pid" >/dev/null || quit loading "$pid"
                      done
                      pkill -f 'bin/wait-for-i[t] '
                      sleep 1
                    done
          name: worker
          resources:
            requests:
              cpu: 700m
              memory: 900Mi
          volumeMounts:
            - mountPath: /mnt/openstudio
              name: osdata-worker
      enableServiceLinks: false
      nodeSelector:
        karpenter.sh/capacity-type: on-demand
      priorityClassName: low-priority
      terminationGracePeriodSeconds: 15000
      volumes:
        - emptyDir: {}
          name: osdata-worker
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    single-owner/replicas: autoscaler
  labels:
    release: openstudio-server
  name: worker-spot
  namespace: openstudio-server
spec:
  progressDeadlineSeconds: 15600
  selector:
    matchLabels:
      app: worker-spot
      release: openstudio-server
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        karpenter.sh/do-not-disrupt: "true"
      labels:
        app: worker-spot
        release: openstudio-server
    spec:
      automountServiceAccountToken: false
      containers:
        - command:
            - /usr/local/bin/start-workers
          env:
            - name: SECRET_KEY_BASE
              valueFrom:
                secretKeyRef:
                  key: secret-key-base
                  name: openstudio-server-credentials
            - name: MONGO_USER
              valueFrom:
                secretKeyRef:
                  key: mongo-username
                  name: openstudio-server-credentials
            - name: MONGO_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: mongo-password
                  name: openstudio-server-credentials
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: redis-password
                  name: openstudio-server-credentials
            - name: REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@queue:6379
            - name: QUEUES
              value: requeued,simulations
            - name: COUNT
              value: "1"
          image: nrel/openstudio-server:3.11.0
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - /bin/sh
                  - "-c"
                  - |
                    told=
                    quit() {
                      case "$told " in *" $1:$2 "*) return ;; esac
                      told="$told $1:$2"
                      kill -QUIT "$2"
                    }
                    while pgrep -f '^resque|resque:wor[k]|/start-worker[s]' >/dev/null; do
                      for pid in $(pgrep -f '^resque-[0-9]'); do
                        parent=$(ps -o ppid= -p "$pid") || continue
                        case "$(ps -o args= -p $parent 2>/dev/null)" in resque*) ;; *) quit working "$pid" ;; esac
                      done
                      for pid in $(pgrep -f 'rake .*resque:wor[k] *$'); do
                        pgrep -P "$pid" >/dev/null || quit loading "$pid"
                      done
                      pkill -f 'bin/wait-for-i[t] '
                      sleep 1
                    done
          name: worker
          resources:
            requests:
              cpu: 700m
              memory: 900Mi
          volumeMounts:
            - mountPath: /mnt/openstudio
              name: osdata-worker
      enableServiceLinks: false
      nodeSelector:
        karpenter.sh/capacity-type: spot
      priorityClassName: low-priority
      terminationGracePeriodSeconds: 15000
      volumes:
        - emptyDir: {}
          name: osdata-worker
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  labels:
    release: openstudio-server
  name: worker-outstanding-work
  namespace: openstudio-server
spec:
  secretTargetRef:
    - key: mongo-url
      name: openstudio-server-credentials
      parameter: connectionString
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  labels:
    release: openstudio-server
  name: worker-spot-outstanding
  namespace: openstudio-server
spec:
  secretTargetRef:
    - key: mongo-url
      name: openstudio-server-credentials
      parameter: connectionString
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  annotations:
    scaledobject.keda.sh/transfer-hpa-ownership: "true"
  labels:
    release: openstudio-server
  name: worker
  namespace: openstudio-server
spec:
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown:
          policies:
            - periodSeconds: 60
              type: Percent
              value: 25
            - periodSeconds: 60
              type: Pods
              value: 100
          selectPolicy: Min
          stabilizationWindowSeconds: 300
        scaleUp:
          policies:
            - periodSeconds: 30
              type: Percent
              value: 100
            - periodSeconds: 30
              type: Pods
              value: 20
          selectPolicy: Max
          stabilizationWindowSeconds: 0
      name: worker-hpa
  maxReplicaCount: 20
  minReplicaCount: 2
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: worker
  triggers:
    - authenticationRef:
        name: worker-outstanding-work
      metadata:
        activationQueryValue: "0"
        collection: data_points
        dbName: os_docker
        query: "{\"status\":{\"$in\":[\"queued\",\"started\"]}}"
        queryValue: "1"
      metricType: AverageValue
      name: outstanding-work
      type: mongodb
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  annotations:
    scaledobject.keda.sh/transfer-hpa-ownership: "true"
  labels:
    release: openstudio-server
  name: worker-spot
  namespace: openstudio-server
spec:
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown:
          policies:
            - periodSeconds: 60
              type: Percent
              value: 25
            - periodSeconds: 60
              type: Pods
              value: 100
          selectPolicy: Min
          stabilizationWindowSeconds: 300
        scaleUp:
          policies:
            - periodSeconds: 30
              type: Percent
              value: 100
            - periodSeconds: 30
              type: Pods
              value: 20
          selectPolicy: Max
          stabilizationWindowSeconds: 0
      name: worker-spot-hpa
    scalingModifiers:
      formula: "float(outstanding > 20 ? outstanding - 20 : 0)"
      target: "1"
  cooldownPeriod: 3600
  fallback:
    behavior: currentReplicasIfHigher
    failureThreshold: 3
    replicas: 1
  initialCooldownPeriod: 3600
  maxReplicaCount: 500
  minReplicaCount: 0
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: worker-spot
  triggers:
    - authenticationRef:
        name: worker-spot-outstanding
      metadata:
        activationQueryValue: "0"
        collection: data_points
        dbName: os_docker
        query: "{\"status\":{\"$in\":[\"queued\",\"started\"]}}"
        queryValue: "1"
      metricType: AverageValue
      name: outstanding
      type: mongodb
