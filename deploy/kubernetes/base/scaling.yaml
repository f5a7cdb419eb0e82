# One replica for every 20,000 messages of lag. Never none: ingest runs the sources, and the writer the recount.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: { name: moodwire-ingest }
spec:
  scaleTargetRef: { name: moodwire-ingest }
  minReplicaCount: 1
  maxReplicaCount: 4
  triggers:
    - type: kafka
      metadata:
        bootstrapServers: from-the-config-map
        consumerGroup: moodwire.ingest.input
        topic: moodwire.input
        lagThreshold: '20000'
        offsetResetPolicy: earliest
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: { name: moodwire-scorer }
spec:
  scaleTargetRef: { name: moodwire-scorer }
  minReplicaCount: 1
  maxReplicaCount: 12
  triggers:
    - type: kafka
      metadata:
        bootstrapServers: from-the-config-map
        consumerGroup: moodwire.scorer.posts
        topic: moodwire.posts
        lagThreshold: '20000'
        offsetResetPolicy: earliest
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: { name: moodwire-triage }
spec:
  scaleTargetRef: { name: moodwire-triage }
  minReplicaCount: 1
  maxReplicaCount: 4
  triggers:
    - type: kafka
      metadata:
        bootstrapServers: from-the-config-map
        consumerGroup: moodwire.triage.scored
        topic: moodwire.scored
        lagThreshold: '20000'
        offsetResetPolicy: earliest
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: { name: moodwire-writer }
spec:
  scaleTargetRef: { name: moodwire-writer }
  minReplicaCount: 1
  maxReplicaCount: 4
  triggers:
    - type: kafka
      metadata:
        bootstrapServers: from-the-config-map
        consumerGroup: moodwire.writer.assessed
        topic: moodwire.assessed
        lagThreshold: '20000'
        offsetResetPolicy: earliest
