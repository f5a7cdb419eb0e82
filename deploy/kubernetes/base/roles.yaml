apiVersion: apps/v1
kind: Deployment
metadata: { name: moodwire-ingest }
spec:
  selector:
    matchLabels: { app: moodwire, role: ingest }
  template:
    metadata:
      labels: { app: moodwire, role: ingest }
    spec:
      containers:
        - name: moodwire
          args: [serve, --role, ingest]
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 1Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: moodwire-scorer }
spec:
  selector:
    matchLabels: { app: moodwire, role: scorer }
  template:
    metadata:
      labels: { app: moodwire, role: scorer }
    spec:
      containers:
        - name: moodwire
          args: [serve, --role, scorer]
          resources:
            requests: { cpu: 2, memory: 1Gi }
            limits: { cpu: 2, memory: 2Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: moodwire-triage }
spec:
  selector:
    matchLabels: { app: moodwire, role: triage }
  template:
    metadata:
      labels: { app: moodwire, role: triage }
    spec:
      containers:
        - name: moodwire
          args: [serve, --role, triage]
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 1Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: moodwire-writer }
spec:
  selector:
    matchLabels: { app: moodwire, role: writer }
  template:
    metadata:
      labels: { app: moodwire, role: writer }
    spec:
      containers:
        - name: moodwire
          args: [serve, --role, writer]
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 1Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: moodwire-api }
spec:
  replicas: 2
  selector:
    matchLabels: { app: moodwire, role: api }
  template:
    metadata:
      labels: { app: moodwire, role: api }
    spec:
      containers:
        - name: moodwire
          args: [serve, --role, api]
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 2Gi }
