import { createRequire } from 'node:module';
import type { Assignment, Command, SyntaxNode } from 'unbash';
import { assign, expand, textOf, UNKNOWN, type Variables } from './expand.js';
import { baseName, type Program } from './programs.js';

// Loops and calls are followed only so far, as a short script could ask for any amount of work.
const DEEPEST_CALL = 8;
const MOST_FOLLOWED = 1000;

const SHELL = /^(ba|da|a|k|z)?sh$/;
/** Their arguments are never a command, where those of sudo, timeout or a script's own `retry` are. */
const INERT = /^(:|echo|printf|logger|log|info|warn|cat|chmod|grep|ls|man|which|type)$/;

let unbash: typeof import('unbash') | undefined;

/** Loaded at the first script that matters, which most runs never meet. A synth cannot wait for an import(). */
function parser(): typeof import('unbash') {
  unbash ??= createRequire(import.meta.url)('unbash') as typeof import('unbash');
  return unbash;
}

/** The commands that a program may run, each as its words. Every branch counts as taken. */
export function commandsOf({ words, variables, files }: Program): string[][] {
  const shell = new Shell(new Map([...variables].map(([name, value]) => [name, [value]])), files);
  shell.run([...words], undefined);
  return shell.commands;
}

class Shell {
  readonly commands: string[][] = [];
  private readonly functions = new Map<string, SyntaxNode>();
  private depth = 0;
  private followed = 0;

  constructor(
    private readonly variables: Variables,
    private readonly files: Program['files'],
  ) {}

  /** Returns what the command prints, where that is plain to see. */
  run(words: string[], input: string | undefined): string | undefined {
    const [name = '', ...args] = words;
    if (name === 'echo' || name === 'printf') return args.filter((it) => !/^(-[ne]+|%s.*)$/.test(it)).join(' ');
    if (name === 'cat') return input ?? this.files.get(baseName(args[0] ?? ''));
    if (INERT.test(name)) return undefined;
    const given = withWordsOfXargs(words);
    if (name === 'eval' || name === 'trap') this.runScript(name === 'eval' ? args.join(' ') : args[0]);
    else if (!given.some((_, at) => this.handOver(given, at, input))) this.commands.push(given);
    return undefined;
  }

  /** Follows a word that is a function, a mounted script or another shell. */
  private handOver(words: readonly string[], at: number, input: string | undefined): boolean {
    const name = baseName(words[at] ?? '');
    const body = at === 0 ? this.functions.get(words[0] ?? '') : undefined;
    if (body) return this.follow(() => this.visit(body), words.slice(1));
    if (this.files.has(name) && !words.slice(0, at).some((it) => /kubectl$/.test(it))) {
      return this.runScript(this.files.get(name), words.slice(at + 1));
    }
    if (!SHELL.test(name) && name !== 'su') return false;
    const flag = words.findIndex((word, index) => index > at && /^-[a-z]*c[a-z]*$/.test(word));
    if (flag === -1) return input !== undefined && this.runScript(input);
    const [script, _name, ...args] = words.slice(flag + 1).filter((word, index) => index > 0 || !word.startsWith('-'));
    return this.runScript(script, args);
  }

  private runScript(script = '', args?: readonly string[]): boolean {
    return this.follow(() => this.visit(parser().parse(script)), args);
  }

  private follow(visit: () => void, args?: readonly string[]): boolean {
    if (this.depth >= DEEPEST_CALL || ++this.followed > MOST_FOLLOWED) return false;
    const own = args
      ? [['@', args] as const, ['*', args] as const, ...args.slice(0, 9).map((it, at) => [`${at + 1}`, [it]] as const)]
      : [];
    const outer = own.map(([name]) => [name, this.variables.get(name)] as const);
    for (const [name, values] of own) assign(this.variables, name, values);
    this.depth++;
    visit();
    this.depth--;
    for (const [name, values] of outer) this.variables.set(name, values ?? [`$${name}`]);
    return true;
  }

  private visit(node: SyntaxNode, input?: string): string | undefined {
    if (node.type === 'Command') return this.visitCommand(node, input);
    if (node.type === 'Pipeline') return node.commands.reduce((piped, command) => this.visit(command, piped), input);
    if (node.type === 'Function') this.functions.set(node.name.value, node.body);
    else if (node.type === 'For') {
      for (const word of node.wordlist ?? []) this.visit(word);
      const values = node.wordlist?.flatMap((word) => expand(word, this.variables)) ?? [UNKNOWN];
      for (const [index, value] of values.entries()) {
        if (index > 0 && ++this.followed > MOST_FOLLOWED) break;
        assign(this.variables, node.name.value, [value]);
        this.visit(node.body);
      }
    } else parser().forEachChild(node, (child) => this.visit(child));
    return undefined;
  }

  private visitCommand(command: Command, piped: string | undefined): string | undefined {
    // Its words may hold $(commands), which run first.
    parser().forEachChild(command, (child) => this.visit(child));
    const words = command.name ? expand(command.name, this.variables) : [];
    let input = piped;
    for (const item of [...command.prefix, ...command.suffix]) {
      if (item.type === 'Word') words.push(...expand(item, this.variables));
      else if (item.type === 'Assignment') this.assign(item);
      else if (item.type === 'HereDoc') input = textOf(item.body, this.variables);
      else if (item.type === 'HereString' && item.target) input = textOf(item.target, this.variables);
    }
    return this.run(words, input);
  }

  private assign({ name, value, append }: Assignment): void {
    const values =
      value.type === 'Word'
        ? [textOf(value, this.variables)]
        : value.elements.flatMap((it) => expand(it, this.variables));
    const earlier = (append && this.variables.get(name)) || [];
    assign(this.variables, name, value.type === 'Word' ? [[...earlier, ...values].join('')] : [...earlier, ...values]);
  }
}

function withWordsOfXargs(words: string[]): string[] {
  if (!words.includes('xargs')) return words;
  const hasPlaceholder = words.some((word) => word.startsWith('-I'));
  return hasPlaceholder ? words.map((word) => word.replace(/\{\}|%/g, () => UNKNOWN)) : [...words, UNKNOWN];
}
