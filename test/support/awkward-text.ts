import fc from 'fast-check';
import { toYaml } from '../../src/manifests/write.js';
import { chartWith, container } from './synth.js';

const WORDS = [
  'on',
  'N',
  'null',
  '~',
  '0o17',
  '0X1F',
  '1e3',
  '1_0',
  '1:30',
  '2024-01-01',
  '.inf',
  '<<',
  '=',
  '---',
  '...',
];
const PIECES = [
  ...WORDS,
  ...' \t\n\r#:-"\'\\|>&*!%@`{}[],$()0a\u00a0\u0085\u2028é😀',
  '$(TEXT)',
  '$(OTHER)',
  '{{ x }}',
];

export const awkwardText = fc.oneof(
  fc.constantFrom(...WORDS),
  fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 6 }),
  fc.string({ unit: fc.constantFrom(...PIECES), minLength: 20, maxLength: 60 }),
  fc.string({ unit: fc.constantFrom(...' \na'), maxLength: 5 }),
  fc.string({ unit: 'binary' }),
  fc.stringMatching(/^[0-9a-fox._+-]{1,5}$/),
);

const WRITERS = { 'our writer': (chart) => toYaml(chart.toJson()), cdk8s: (chart) => chart.node.root.synthYaml() };

export const PLACES_AND_WRITERS = ['label', 'annotation', 'env'].flatMap((place) =>
  Object.keys(WRITERS).map((writer) => [place, writer]),
);

export function yamlWithText(place, writer, TEXT, name = 'app') {
  const props = {
    label: { podLabels: { TEXT } },
    annotation: { podAnnotations: { TEXT } },
    env: { containers: [{ ...container, env: { TEXT } }] },
  };
  return WRITERS[writer](chartWith({ name, replicas: 0, ...props[place] }));
}

/** What the pod gets. The kubelet turns `$$` into `$`, and expands `$(NAME)` of a defined variable. */
export function textIn(place, { spec: { template } }) {
  if (place !== 'env') return template.metadata[`${place}s`].TEXT;
  const { value = '' } = template.spec.containers[0].env[0];
  return value.replace(/\$\$|\$\(TEXT\)/g, (match) => (match === '$$' ? '$' : 'expanded'));
}
