import { UNKNOWN } from './expand.js';
import { baseName, type Program } from './programs.js';

// What a few well-known commands do with their words.

type Words = readonly string[];

/** Its arguments are never a command, where those of sudo, timeout or a script's own `retry` are. */
export function isInert([name = '']: Words): boolean {
  return /^(:|echo|printf|logger|log|info|warn|cat|chmod|grep|ls|man|which|type)$/.test(name);
}

/** Undefined where it is not plain to see. */
export function printedBy(
  [name, ...args]: Words,
  input: string | undefined,
  files: Program['files'],
): string | undefined {
  if (name === 'cat') return input ?? files.get(baseName(args[0] ?? ''));
  if (name !== 'echo' && name !== 'printf') return undefined;
  return args.filter((it) => !/^(-[ne]+|%s.*)$/.test(it)).join(' ');
}

/** The text that a command hands back to the shell. */
export function scriptGivenTo([name, ...args]: Words): string | undefined {
  if (name === 'trap') return args[0];
  return name === 'eval' || name === 'watch' ? withoutLeadingFlags(args).join(' ') : undefined;
}

/** The script of `sh -c SCRIPT NAME ARG...`, or the one that a shell reads from its input. */
export function shellCallIn(
  [name = '', ...rest]: Words,
  input: string | undefined,
): { script: string; args?: Words } | undefined {
  if (!/^((ba|da|a|k|z)?sh|su)$/.test(baseName(name))) return undefined;
  const flag = rest.findIndex((word) => /^-[a-z]*c[a-z]*$/.test(word));
  if (flag === -1) return input === undefined ? undefined : { script: input };
  const [script = '', _name, ...args] = withoutLeadingFlags(rest.slice(flag + 1));
  return { script, args };
}

/** With what xargs adds from its input, or what kubectl or curl reads there as a patch. */
export function withInput(words: Words, input: string | undefined): Words {
  if (input !== undefined && words.some((word) => /(\/dev\/stdin|@-)$/.test(word))) {
    return [...words, `--patch=${input.replace(/\s+/g, ' ')}`];
  }
  if (!words.includes('xargs')) return words;
  const hasPlaceholder = words.some((word) => word.startsWith('-I'));
  return hasPlaceholder ? words.map((word) => word.replace(/\{\}|%/g, () => UNKNOWN)) : [...words, UNKNOWN];
}

function withoutLeadingFlags(words: Words): Words {
  return words.slice(
    Math.max(
      0,
      words.findIndex((word) => !word.startsWith('-')),
    ),
  );
}
