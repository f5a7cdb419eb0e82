apiVersion: v1
kind: Service
metadata: { name: moodwire-api }
spec:
  selector: { app: moodwire, role: api }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: moodwire-api }
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: moodwire, role: api }
