import ts from 'typescript';
import {
  documentationOf,
  isFromKubernetes,
  type PublicTypes,
  type TypeDeclaration,
  usableMembers,
} from './public-types.js';

const KUBERNETES_REFERENCE = 'https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.34/';

export type Linker = (target: TypeDeclaration) => string;

export interface Prop {
  readonly name: string;
  readonly declaration: ts.Declaration;
  readonly members: readonly ts.Type[];
  readonly isRequired: boolean;
  readonly text: string;
  readonly byDefault: string;
}

/** The props that any arm of a union takes. */
export function propsOf({ checker }: PublicTypes, arms: readonly ts.Type[]): Prop[] {
  const membersOf = (symbol: ts.Symbol) => usableMembers(checker.getTypeOfSymbol(symbol));
  const usable = arms.flatMap((arm) => arm.getProperties()).filter((symbol) => membersOf(symbol).length > 0);
  return [...new Set(usable.map(({ name }) => name))].flatMap((name) => {
    const symbols = usable.filter((symbol) => symbol.name === name);
    const [first] = symbols;
    const declaration = first?.declarations?.[0];
    if (!first || !declaration) return [];
    const isRequired = symbols.filter(({ flags }) => !(flags & ts.SymbolFlags.Optional)).length === arms.length;
    const members = [...new Set(symbols.flatMap(membersOf))];
    return { name, declaration, members, isRequired, ...documentationOf(checker, first) };
  });
}

/** Such as "a list of text". The props of an object that has no name are added to `nested`. */
export function inWords(types: PublicTypes, members: readonly ts.Type[], link: Linker, nested: Prop[] = []): string {
  const { checker } = types;
  const words: string[] = [];
  let rest = members;
  for (const { declaration, arms } of types.objects) {
    if (!arms.every((arm) => rest.includes(arm))) continue;
    rest = rest.filter((member) => !arms.includes(member));
    words.push(isFromKubernetes(declaration) ? kubernetesLink(declaration.name.text) : link(declaration));
  }
  const within = (type: ts.Type) => inWords(types, usableMembers(type), link, nested);
  for (const member of rest) {
    const [item] = checker.isArrayType(member) ? checker.getTypeArguments(member as ts.TypeReference) : [];
    const value = member.flags & ts.TypeFlags.Object ? member.getStringIndexType() : undefined;
    if (item) words.push(`a list of ${within(item).replace(/^an? (\w+)$/, '$1s')}`);
    else if (value) words.push(`a map of names to ${within(value)}`);
    else if (member.flags & ts.TypeFlags.String) words.push('text');
    else if (member.flags & ts.TypeFlags.Number) words.push('a number');
    else if (member.flags & ts.TypeFlags.Any || member.isClass()) words.push('a construct');
    else if (member.getCallSignatures().length > 0) words.push('a function');
    else if (member.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) {
      nested.push(...propsOf(types, [member]));
      words.push('an object');
    } else words.push(`\`${checker.typeToString(member).replaceAll('"', "'")}\``);
  }
  const distinct = [...new Set(words)];
  return [distinct.slice(0, -1).join(', '), distinct.at(-1)].filter(Boolean).join(' or ');
}

function kubernetesLink(name: string): string {
  const group = name === 'LabelSelector' ? 'meta' : 'core';
  return `[Kubernetes' ${name}](${KUBERNETES_REFERENCE}#${name.toLowerCase()}-v1-${group})`;
}
