import type { PublicTypes } from './public-types.js';
import { sectionsFrom } from './sections.js';

const MARKER = '<!-- "npm run docs" writes the rest of this page from the doc comments in src/. -->';

const ROOTS = [
  'OpenStudioServerProps',
  'EnvironmentProps',
  'OpenStudioWebProps',
  'OpenStudioWorkerProps',
  'AutoscaledDeploymentProps',
  'ReplicaGuardProps',
];

/** The page with its written introduction as it is, and its reference made anew. */
export function propsPage(types: PublicTypes, current: string): string {
  const [introduction] = current.split(MARKER);
  const roots = ROOTS.flatMap((name) => [...types.uses.keys()].filter((it) => it.name.text === name));
  const sections = sectionsFrom(types, roots);
  const general = sections.filter(({ declaration }) => declaration.getSourceFile().fileName.includes('/src/workload/'));
  return `${[
    introduction + MARKER,
    '## The settings of an installation',
    ...sections.filter((section) => !general.includes(section)).map(({ text }) => text),
    '## The settings of any Deployment',
    ...general.map(({ text }) => text),
  ].join('\n\n')}\n`;
}
