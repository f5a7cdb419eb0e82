apiVersion: apps/v1
kind: Deployment
metadata: { name: moodwire-scorer }
spec:
  # A rolling update would wait for a spare card.
  strategy: { type: Recreate }
  template:
    spec:
      tolerations:
        - { key: nvidia.com/gpu, operator: Exists, effect: NoSchedule }
      containers:
        - name: moodwire
          image: moodwire:0.1.0-gpu
          args: [serve, --role, scorer, --engine, gpu]
          resources:
            requests: { cpu: 4, memory: 2Gi }
            limits: { cpu: 4, memory: 4Gi, nvidia.com/gpu: 1 }
