import * as z from 'zod';
import { absolutePath, port, portName, text, wholeNumber, word } from '../../props/fields.js';
import { exactlyOneOf } from '../../props/validate.js';
import { kubernetesObject } from './kubernetes-schema.js';

const portReference = z.union([port, portName]);

const handlers = {
  exec: { command: z.array(text).min(1) },
  httpGet: { path: absolutePath, port: portReference, httpHeaders: { name: word } },
  tcpSocket: { port: portReference },
};

function probeWith(successThreshold: z.ZodType<number>) {
  const positive = wholeNumber(1);
  return kubernetesObject('Probe', {
    ...handlers,
    grpc: { port, service: word },
    periodSeconds: positive,
    timeoutSeconds: positive,
    failureThreshold: positive,
    terminationGracePeriodSeconds: positive,
    successThreshold,
  }).superRefine(exactlyOneOf('exec', 'httpGet', 'tcpSocket', 'grpc'));
}

export const probe = probeWith(z.literal(1));
export const readinessProbe = probeWith(wholeNumber(1));

const hook = kubernetesObject('LifecycleHandler', handlers).superRefine(
  exactlyOneOf('exec', 'httpGet', 'sleep', 'tcpSocket'),
);

export const lifecycle = kubernetesObject('Lifecycle', { postStart: hook, preStop: hook });
