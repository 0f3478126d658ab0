import { CATALOGUE } from '../images/catalogue.js';
import { eventually } from './eventually.js';
import { archiveOf, configOf, layerOf, sha256 } from './image-archive.js';
import { PAUSE_IMAGE } from './settings.js';

export const CTR = ['ctr', '--namespace=k8s.io'];

/** The label by which a namespace on a shared node picks its run's images. */
export const IMAGE_SET_LABEL = 'test/image-set';

function build(images) {
  return images.flatMap((image) => {
    const layer = layerOf(image);
    return image.tags.map((tag) => ({ name: `${image.name}:${tag}`, layer, config: configOf(image, tag, layer) }));
  });
}

const load = (host, image, name) => host.run([...CTR, 'images', 'import', '-'], archiveOf(image, [name]));

/** A pod's first process gets none of the node's programs, so it brings a static one. */
export async function loadPauseImage(host) {
  const [name, tag] = PAUSE_IMAGE.split(':');
  const cmd = ['/busybox', 'sh', '-c', 'while :; do /busybox sleep 86400; done'];
  const [image] = build([{ name, tags: [tag], cmd, copies: { busybox: host.path('/usr/bin/busybox') } }]);
  await load(host, image, image.name);
}

export async function loadImages({ host }) {
  for (const image of build(CATALOGUE)) await load(host, image, image.name);
}

/**
 * For a node that several checkouts share: loads the images under tags that tell their content, and has the API
 * server give those to the pods of namespaces labelled with the name that this returns.
 */
export async function loadImagesApart(node) {
  const loaded = await node.host.run([...CTR, 'images', 'list', '--quiet']);
  const names = {};
  for (const image of build(CATALOGUE)) {
    names[image.name] = `${image.name}-${sha256(image.config).slice(0, 10)}`;
    if (!loaded.includes(names[image.name])) await load(node.host, image, names[image.name]);
  }
  const set = `images-${sha256(JSON.stringify(names)).slice(0, 10)}`;
  await node.apply(renamingPolicy(set, names));

  const [name] = Object.keys(names);
  const probe = ['run', 'probe', '-n', set, `--image=${name}`, '--dry-run=server', '-o', 'json'];
  await eventually(async () => {
    if (!(await node.kubectl(probe)).includes(names[name])) throw new Error('the images are not renamed yet');
  });
  return set;
}

function renamingPolicy(name, names) {
  const labels = { [IMAGE_SET_LABEL]: name };
  const apiVersion = 'admissionregistration.k8s.io/v1beta1';
  const rename = (list) => ({
    patchType: 'JSONPatch',
    jsonPatch: {
      expression: `object.spec.?${list}.orValue([]).transformList(i, c, c.image in variables.names,
        JSONPatch{op: 'replace', path: '/spec/${list}/' + string(i) + '/image', value: variables.names[c.image]})`,
    },
  });
  const spec = {
    matchConstraints: {
      namespaceSelector: { matchLabels: labels },
      resourceRules: [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['pods'] }],
    },
    reinvocationPolicy: 'Never',
    variables: [{ name: 'names', expression: JSON.stringify(names) }],
    mutations: ['containers', 'initContainers'].map(rename),
  };
  return [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels } },
    { apiVersion, kind: 'MutatingAdmissionPolicy', metadata: { name }, spec },
    { apiVersion, kind: 'MutatingAdmissionPolicyBinding', metadata: { name }, spec: { policyName: name } },
  ];
}
