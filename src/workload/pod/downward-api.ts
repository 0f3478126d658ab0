import { word } from '../../props/fields.js';
import { kubernetesObject } from './kubernetes-schema.js';

// The server fills in these defaults. As the references are atomic, leaving one out would make every apply a change.

export const fieldRef = kubernetesObject('ObjectFieldSelector', { apiVersion: word, fieldPath: word }).overwrite(
  (reference) => ({ ...reference, apiVersion: reference.apiVersion ?? 'v1' }),
);

export const resourceFieldRef = kubernetesObject('ResourceFieldSelector', { resource: word }).overwrite(
  (reference) => ({ ...reference, divisor: reference.divisor ?? '1' }),
);
