apiVersion: apps/v1
kind: Deployment
metadata:
  name: unpark
  labels: { app.kubernetes.io/name: unpark }
spec:
  # No `replicas`: each apply would undo the autoscaler's choice.
  selector:
    matchLabels: { app.kubernetes.io/name: unpark }
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  template:
    metadata:
      labels: { app.kubernetes.io/name: unpark }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      # The Service would add variables that start with UNPARK_, as the settings do.
      enableServiceLinks: false
      # Longer than the drain's delay and grace together.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: unpark }
      containers:
        - name: unpark
          image: unpark:0.2.0
          env:
            # Requests still arrive after SIGTERM, until every node has dropped the endpoint.
            - { name: UNPARK_DRAIN_DELAY_MS, value: "5000" }
          ports:
            - { name: http, containerPort: 8080 }
          # unpark sizes its workers and its memory budget from the limits.
          resources:
            requests: { cpu: "2", memory: 1Gi }
            limits: { cpu: "2", memory: 1Gi }
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: unpark
  labels: { app.kubernetes.io/name: unpark }
spec:
  selector: { app.kubernetes.io/name: unpark }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: unpark
  labels: { app.kubernetes.io/name: unpark }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: unpark }
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        # Low, since hard boards come in bursts and a new replica takes a while to start.
        target: { type: Utilization, averageUtilization: 40 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: unpark
  labels: { app.kubernetes.io/name: unpark }
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: unpark }
