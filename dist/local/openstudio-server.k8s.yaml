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
    - ReadWriteOnce
  resources:
    requests:
      storage: 10Gi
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
      storage: 10Gi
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
      storage: 10Gi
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
              cpu: 250m
              memory: 1Gi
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
              cpu: 100m
              memory: 256Mi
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
        openstudio-server/shared-disk: mounted
        release: openstudio-server
    spec:
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - labelSelector:
                matchLabels:
                  openstudio-server/shared-disk: mounted
              topologyKey: kubernetes.io/hostname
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
              value: "2"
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
              cpu: 250m
              memory: 512Mi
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
        openstudio-server/shared-disk: mounted
        release: openstudio-server
    spec:
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - labelSelector:
                matchLabels:
                  openstudio-server/shared-disk: mounted
              topologyKey: kubernetes.io/hostname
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
              value: "2"
            - name: OS_SERVER_NUMBER_OF_WORKERS
              value: "2"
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
              memory: 1005Mi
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
        openstudio-server/shared-disk: mounted
        release: openstudio-server
    spec:
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - labelSelector:
                matchLabels:
                  openstudio-server/shared-disk: mounted
              topologyKey: kubernetes.io/hostname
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
              value: "2"
            - name: MAX_REQUESTS
              value: "3"
            - name: MAX_POOL
              value: "5"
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
              cpu: 500m
              memory: 1536Mi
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
      priorityClassName: low-priority
      terminationGracePeriodSeconds: 15000
      volumes:
        - emptyDir: {}
          name: osdata-worker
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  labels:
    release: openstudio-server
  name: worker-hpa
  namespace: openstudio-server
spec:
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
  maxReplicas: 2
  metrics:
    - resource:
        name: cpu
        target:
          averageUtilization: 50
          type: Utilization
      type: Resource
  minReplicas: 1
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: worker
