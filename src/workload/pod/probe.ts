import * as z from 'zod';
import { absolutePath, intOrString, port, portName, text, wholeNumber, word } from '../../props/fields.js';
import { exactlyOneOf } from '../../props/validate.js';

const portReference = z.union([port, portName]).transform(intOrString);

const handlers = {
  exec: z.strictObject({ command: z.array(text).min(1) }).optional(),
  httpGet: z
    .strictObject({
      path: absolutePath.optional(),
      port: portReference,
      scheme: z.enum(['HTTP', 'HTTPS']).optional(),
      httpHeaders: z.array(z.strictObject({ name: word, value: text })).optional(),
    })
    .optional(),
};

const probeFields = z
  .strictObject({
    ...handlers,
    tcpSocket: z.strictObject({ port: portReference }).optional(),
    grpc: z.strictObject({ port, service: word.optional() }).optional(),
    initialDelaySeconds: wholeNumber(0).optional(),
    periodSeconds: wholeNumber(1).optional(),
    timeoutSeconds: wholeNumber(1).optional(),
    failureThreshold: wholeNumber(1).optional(),
  })
  .superRefine(exactlyOneOf('exec', 'httpGet', 'tcpSocket', 'grpc'));

export const probe = probeFields.safeExtend({ successThreshold: z.literal(1).optional() });
export const readinessProbe = probeFields.safeExtend({ successThreshold: wholeNumber(1).optional() });

const hook = z.strictObject(handlers).superRefine(exactlyOneOf('exec', 'httpGet'));

export const lifecycle = z.strictObject({ postStart: hook.optional(), preStop: hook.optional() });
