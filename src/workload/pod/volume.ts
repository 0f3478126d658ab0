import * as z from 'zod';
import {
  absolutePath,
  dataKey,
  dnsLabel,
  objectName,
  positiveQuantity,
  wholeNumber,
  word,
} from '../../props/fields.js';
import type { Input } from '../../props/validate.js';
import { exactlyOneOf } from '../../props/validate.js';

const fileMode = wholeNumber(0, 0o777);
const readOnly = z.boolean().optional();

const projectedKeys = {
  items: z.array(z.strictObject({ key: dataKey, path: word, mode: fileMode.optional() })).optional(),
  defaultMode: fileMode.optional(),
  optional: z.boolean().optional(),
};

const hostPathType = z.enum(['Directory', 'DirectoryOrCreate', 'File', 'FileOrCreate', 'Socket']);

export const volume = z
  .strictObject({
    name: dnsLabel,
    emptyDir: z
      .strictObject({ medium: z.literal('Memory').optional(), sizeLimit: positiveQuantity.optional() })
      .optional(),
    persistentVolumeClaim: z.strictObject({ claimName: objectName, readOnly }).optional(),
    configMap: z.strictObject({ name: objectName, ...projectedKeys }).optional(),
    secret: z.strictObject({ secretName: objectName, ...projectedKeys }).optional(),
    hostPath: z.strictObject({ path: absolutePath, type: hostPathType.optional() }).optional(),
    nfs: z.strictObject({ server: word, path: absolutePath, readOnly }).optional(),
    csi: z
      .strictObject({ driver: objectName, volumeAttributes: z.record(word, z.string()).optional(), readOnly })
      .optional(),
  })
  .superRefine(exactlyOneOf('emptyDir', 'persistentVolumeClaim', 'configMap', 'secret', 'hostPath', 'nfs', 'csi'));

export type VolumeProps = Input<typeof volume>;
