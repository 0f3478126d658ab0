language: typescript
app: node --import tsx src/main.ts
