import { ApiObject, App } from 'cdk8s';
import type { IConstruct } from 'constructs';
import type { Finding } from '../rules/finding.js';
import { runRules } from '../rules/run-rules.js';

const validatedRoots = new WeakSet<IConstruct>();

/**
 * Runs the rules of `check` on the final objects of the whole app, at every synth. An error fails the synth, and a
 * warning becomes a process warning. An app with an AutoscaledDeployment in it has this already.
 */
export function addRuleValidation(scope: IConstruct): void {
  const { root } = scope.node;
  if (validatedRoots.has(root)) return;
  validatedRoots.add(root);

  const warned = new Set<string>();
  const validate = oncePerSynth(root, () => {
    const objects = root.node.findAll().filter((child) => child instanceof ApiObject);
    const findings = runRules(objects.map((object) => ({ object: object.toJson(), file: object.chart.node.path })));
    for (const warning of findings.filter(({ severity }) => severity === 'warning').map(describe)) {
      if (!warned.has(warning)) process.emitWarning(warning);
      warned.add(warning);
    }
    return findings.filter(({ severity }) => severity === 'error').map(describe);
  });
  root.node.addValidation({ validate });
}

function describe({ rule, object, message, remedy, file }: Finding): string {
  return `${rule}: ${object.kind} ${object.name} in chart ${file}: ${message}\n    fix: ${remedy}`;
}

/** cdk8s validates the whole app again for each chart it writes, which would make a synth quadratic in its charts. */
function oncePerSynth(root: IConstruct, validate: () => string[]): () => string[] {
  let current: { errors?: string[] } | undefined;
  const asOneSynth =
    <Result>(synth: () => Result) =>
    (): Result => {
      current = {};
      try {
        return synth();
      } finally {
        current = undefined;
      }
    };
  if (root instanceof App) {
    root.synth = asOneSynth(root.synth.bind(root));
    root.synthYaml = asOneSynth(root.synthYaml.bind(root));
  }
  return () => {
    const synth = current ?? {};
    synth.errors ??= validate();
    return synth.errors;
  };
}
