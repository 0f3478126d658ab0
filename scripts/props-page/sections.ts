import ts from 'typescript';
import {
  documentationOf,
  isFromKubernetes,
  type PublicTypes,
  referredTo,
  type TypeDeclaration,
  usableMembers,
} from './public-types.js';
import { inWords, type Linker, type Prop, propsOf } from './type-words.js';

// A base that several types share gets a section of its own from this size; a smaller one is repeated.
const SHARED_BASE_PROPS = 5;

interface Section {
  readonly declaration: TypeDeclaration;
  readonly text: string;
}

/** The Markdown of each type that the roots lead to, in the order in which a reader meets them. */
export function sectionsFrom(types: PublicTypes, roots: readonly TypeDeclaration[]): Section[] {
  const paths = new Map(roots.map((root) => [root, new Set<string>()]));
  const bodies = new Map<TypeDeclaration, string>();
  const add = (declaration: TypeDeclaration): void => {
    if (bodies.has(declaration)) return;
    const [path] = paths.get(declaration) ?? [];
    const linked: TypeDeclaration[] = [];
    const linkFrom =
      (prop?: string): Linker =>
      (target) => {
        const known = paths.get(target) ?? new Set();
        const place = [path, prop].filter(Boolean).join('.');
        paths.set(target, place ? known.add(place) : known);
        linked.push(target);
        return `[${target.name.text}](#${target.name.text.toLowerCase()})`;
      };
    bodies.set(declaration, bodyOf(types, declaration, linkFrom));
    linked.forEach(add);
  };
  roots.forEach(add);

  return [...bodies].map(([declaration, body]) => {
    const places = [...(paths.get(declaration) ?? [])].slice(0, 3).map((path) => `\`${path}\``);
    const about = [commentOn(types, declaration), places.length && `In ${places.join(', ')}.`];
    const parts = [`### ${declaration.name.text}`, about.filter(Boolean).join(' '), body];
    return { declaration, text: parts.filter(Boolean).join('\n\n') };
  });
}

function bodyOf(types: PublicTypes, declaration: TypeDeclaration, linkFrom: (prop?: string) => Linker): string {
  const arms = armsOf(types, declaration);
  if (isOneOf(types, declaration)) {
    const rows = arms.map((arm) => {
      const props = propsOf(types, [arm]);
      const kind = props.find(({ name }) => name === 'type');
      const settings = props.length > 1 ? inWords(types, [arm], linkFrom()) : 'none';
      return [inWords(types, kind?.members ?? [], linkFrom()), settings, kind?.text ?? ''];
    });
    return table(['`type`', 'Settings', 'Meaning'], rows);
  }
  const bases = [...new Set(sharedBasesOf(types, declaration))];
  const inherited = new Set(bases.flatMap((base) => propsOf(types, armsOf(types, base)).map((it) => it.declaration)));
  const props = propsOf(types, arms).filter((prop) => !inherited.has(prop.declaration));
  const standard = props.filter((prop) => isFromKubernetes(prop.declaration));
  const baseLinks = bases.map((base) => linkFrom()(base));
  const rows = props
    .filter((prop) => !standard.includes(prop))
    .map((prop) => ({ ...prop, byDefault: prop.byDefault || defaultOfChoice(types, declaration, prop) }))
    .flatMap((prop) => rowsOf(types, prop, '', linkFrom));
  const standardNames = standard.map(({ name, isRequired }) => `\`${name}\`${isRequired ? ' (required)' : ''}`);
  return [
    bases.length > 0 && `Takes everything in ${baseLinks.join(' and ')}${rows.length > 0 ? ', and these:' : '.'}`,
    rows.length > 0 && table(['Prop', 'Takes', 'Default', 'Meaning'], rows),
    standard.length > 0 && `Also, as in Kubernetes: ${standardNames.join(', ')}.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** A prop that chooses an arm of a union has no `@default`, as that depends on the type which offers the choice. */
function defaultOfChoice(types: PublicTypes, declaration: TypeDeclaration, { name }: Prop): string {
  const text = commentOn(types, declaration);
  const [, choices, outcome] = /Without (`\w+` or `\w+`): (.+)\./.exec(text) ?? [];
  if (choices?.includes(`\`${name}\``)) return `with neither, ${outcome}`;
  return text.startsWith('Exactly one of') ? 'one of the two is required' : 'none';
}

function commentOn({ checker }: PublicTypes, declaration: TypeDeclaration): string {
  const symbol = checker.getSymbolAtLocation(declaration.name);
  return symbol ? documentationOf(checker, symbol).text : '';
}

function rowsOf(types: PublicTypes, prop: Prop, parent: string, linkFrom: (prop?: string) => Linker): string[][] {
  const name = parent + prop.name;
  const nested: Prop[] = [];
  const takes = inWords(types, prop.members, linkFrom(name), nested);
  return [
    [`\`${name}\``, takes, prop.isRequired ? 'required' : asCodeIfLiteral(prop.byDefault), prop.text],
    ...nested.flatMap((inner) => rowsOf(types, inner, `${name}.`, linkFrom)),
  ];
}

function armsOf({ checker }: PublicTypes, declaration: TypeDeclaration): ts.Type[] {
  return usableMembers(checker.getTypeAtLocation(declaration.name));
}

function isOneOf(types: PublicTypes, declaration: TypeDeclaration): boolean {
  const arms = armsOf(types, declaration);
  return arms.length > 1 && arms.every((arm) => arm.getProperty('type'));
}

function sharedBasesOf(types: PublicTypes, node: ts.Node): TypeDeclaration[] {
  if (ts.isInterfaceDeclaration(node)) {
    return (node.heritageClauses?.[0]?.types ?? []).flatMap((base) => sharedBasesOf(types, base));
  }
  if (ts.isTypeAliasDeclaration(node) || ts.isParenthesizedTypeNode(node)) return sharedBasesOf(types, node.type);
  if (ts.isIntersectionTypeNode(node) || ts.isUnionTypeNode(node)) {
    return node.types.flatMap((part) => sharedBasesOf(types, part));
  }
  const base = referredTo(types.checker, node);
  if (!base || !types.uses.has(base) || isFromKubernetes(base)) return [];
  const isShared = Number(types.uses.get(base)) > 1 && propsOf(types, armsOf(types, base)).length >= SHARED_BASE_PROPS;
  return isShared ? [base] : sharedBasesOf(types, base);
}

function asCodeIfLiteral(text: string): string {
  const literal = /`[^`]*`|\[[^\]]*\]|(?<!\w)'[^'\s]+'|^(true|false)$/g;
  return text.replace(literal, (found) => (found.startsWith('`') ? found : `\`${found}\``));
}

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [line(head), `|${'---|'.repeat(head.length)}`, ...rows.map(line)].join('\n');
}
