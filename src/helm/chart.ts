import { InputError } from '../manifests/input-error.js';
import type { KubeObject } from '../manifests/object.js';
import { toYaml } from '../manifests/write.js';
import { MANIFESTS_FILE } from '../openstudio/synthesize.js';
import type { Release } from './mapping/map-installation.js';

export const CHART_FILE = 'Chart.yaml';

/** The files of a chart that installs these objects, by path. It takes no values. */
export function chartFiles(objects: readonly KubeObject[], release: Release): Record<string, string> {
  const description = 'Finished manifests of OpenStudio Server, written by openstudio-k8s render';
  // Helm makes the namespace itself, with --create-namespace.
  const manifests = toYaml(objects.filter(({ kind }) => kind !== 'Namespace'));
  if (manifests.includes('<no value>')) {
    throw new InputError(
      "a value holds the text '<no value>', which Helm deletes from all it renders; use --format yaml",
    );
  }
  return {
    [CHART_FILE]: toYaml([{ apiVersion: 'v2', name: 'openstudio-server', description, version: '1.0.0' }]),
    // Outside templates/, so that no text in it is ever taken for a template.
    [MANIFESTS_FILE]: manifests,
    'templates/openstudio-server.yaml': `${wrongReleaseCheck(release)}{{ .Files.Get "${MANIFESTS_FILE}" }}\n`,
    'templates/NOTES.txt': NOTES,
  };
}

/** Upgrading an installation to manifests for another namespace would delete all of it, claims included. */
function wrongReleaseCheck({ releaseName, namespace }: Release): string {
  const fix = 'run openstudio-k8s render again with the release name and -n of this upgrade';
  return `{{- $live := lookup "v1" "Service" .Release.Namespace "db" | dig "spec" "selector" "release" "" }}
{{- if and .Release.IsUpgrade $live (or (ne .Release.Namespace "${namespace}") (ne $live "${releaseName}")) }}
{{- fail "this chart was rendered for release ${releaseName} in namespace ${namespace}; ${fix}" }}
{{- end }}
`;
}

const NOTES = `The pods start once the credentials Secret exists: see openstudio-k8s credentials --help.
{{- if .Values }}
This chart ignores values. To change a setting, give them to openstudio-k8s render, then upgrade with --reset-values.
{{- end }}
`;
