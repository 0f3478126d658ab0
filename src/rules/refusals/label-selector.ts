import { listOf, mapping, oneOf, text, textByKey } from './shape.js';

const expression = mapping(
  { key: text, operator: oneOf('In', 'NotIn', 'Exists', 'DoesNotExist'), values: listOf(text) },
  {
    required: ['key', 'operator'],
    together: ({ operator, values }) =>
      (Array.isArray(values) && values.length > 0) === (operator === 'In' || operator === 'NotIn')
        ? undefined
        : { fault: 'has values that do not suit its operator', remedy: 'give values with In and NotIn, and only then' },
  },
);

export const labelSelector = mapping({ matchLabels: textByKey, matchExpressions: listOf(expression) });
