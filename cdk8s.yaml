language: typescript
app: node --import tsx src/main.ts
imports:
  - imports/keda.schema.yaml
  - imports/gateway.schema.yaml
