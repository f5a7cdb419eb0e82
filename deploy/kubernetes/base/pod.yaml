# What the pods of every role share.
apiVersion: apps/v1
kind: Deployment
metadata: { name: every-role }
spec:
  template:
    spec:
      automountServiceAccountToken: false
      # A service's variables, such as MOODWIRE_PORT for one named moodwire, would be read as settings.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      volumes:
        - { name: tmp, emptyDir: {} }
      containers:
        - name: moodwire
          image: moodwire
          envFrom:
            - configMapRef: { name: moodwire }
            - secretRef: { name: moodwire }
          ports:
            - { name: http, containerPort: 4100 }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            timeoutSeconds: 5
