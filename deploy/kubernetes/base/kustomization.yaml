# Kafka and ClickHouse are yours to run. Name them and your image below, then:
#   kubectl create secret generic moodwire --from-literal=MOODWIRE_ANALYST_TOKENS=... --from-literal=MOODWIRE_CLICKHOUSE_PASSWORD=...
#   kubectl apply -k deploy/kubernetes/base
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - roles.yaml
  - service.yaml
  # Needs KEDA. Without it, leave this line out and give the deployments their replicas.
  - scaling.yaml

images:
  - name: moodwire
    newName: moodwire
    newTag: 0.1.0

configMapGenerator:
  - name: moodwire
    literals:
      - MOODWIRE_KAFKA=kafka:9092
      - MOODWIRE_CLICKHOUSE=http://clickhouse:8123
      - MOODWIRE_CLICKHOUSE_USER=moodwire
      # Add the name that your ingress serves.
      - MOODWIRE_ALLOWED_HOSTS=moodwire-api

patches:
  - path: pod.yaml
    target: { kind: Deployment }

replacements:
  - source: { kind: ConfigMap, name: moodwire, fieldPath: data.MOODWIRE_KAFKA }
    targets:
      - select: { kind: ScaledObject }
        fieldPaths: [spec.triggers.0.metadata.bootstrapServers]
