import { resolve } from 'node:path';
import ts from 'typescript';

export type TypeDeclaration = ts.InterfaceDeclaration | ts.TypeAliasDeclaration;

export interface PublicTypes {
  readonly checker: ts.TypeChecker;
  /** Each of our interfaces and aliases that an export leads to, and how many places name it. */
  readonly uses: ReadonlyMap<TypeDeclaration, number>;
  /** The types among them that are objects with props, or unions of such. Widest first. */
  readonly objects: readonly { readonly declaration: TypeDeclaration; readonly arms: readonly ts.Type[] }[];
  readonly exported: ReadonlySet<ts.Node>;
}

/** Reads no other package's declarations, which would take most of the time. */
export function readPublicTypes(entry = resolve(import.meta.dirname, '../../src/index.ts')): PublicTypes {
  const options = { strict: true, module: ts.ModuleKind.NodeNext, lib: ['lib.es5.d.ts'], types: [] };
  const host = ts.createCompilerHost(options);
  host.resolveModuleNameLiterals = (names, file) =>
    names.map(({ text }) =>
      text.startsWith('.') ? ts.resolveModuleName(text, file, options, host) : { resolvedModule: undefined },
    );
  const program = ts.createProgram([entry], options, host);
  const checker = program.getTypeChecker();
  const source = program.getSourceFile(entry);
  const module = source && checker.getSymbolAtLocation(source);
  if (!module) throw new Error(`${entry} is no module`);

  const uses = new Map<TypeDeclaration, number>();
  const visit = (node: ts.Node): void => {
    if (ts.isBlock(node) || isHidden(node)) return;
    const declaration = referredTo(checker, node);
    if (declaration && !program.isSourceFileDefaultLibrary(declaration.getSourceFile())) {
      const earlier = uses.get(declaration);
      uses.set(declaration, (earlier ?? 0) + 1);
      if (earlier === undefined) visit(declaration);
    }
    ts.forEachChild(node, visit);
  };
  const exported = new Set(checker.getExportsOfModule(module).flatMap((it) => declarationsOf(checker, it)));
  for (const declaration of exported) {
    if (ts.isSourceFile(declaration)) continue;
    if (isTypeDeclaration(declaration)) {
      if (uses.has(declaration)) continue;
      uses.set(declaration, 0);
    }
    visit(declaration);
  }
  return { checker, uses, objects: namedObjects(checker, [...uses.keys()]), exported };
}

function namedObjects(checker: ts.TypeChecker, declarations: readonly TypeDeclaration[]) {
  const hasProps = (arm: ts.Type) =>
    arm.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection) &&
    !checker.isArrayType(arm) &&
    arm.getProperties().length > 0;
  return declarations
    .map((declaration) => ({ declaration, arms: usableMembers(checker.getTypeAtLocation(declaration.name)) }))
    .filter(({ arms }) => arms.length > 0 && arms.every(hasProps))
    .sort((a, b) => b.arms.length - a.arms.length);
}

export function referredTo(checker: ts.TypeChecker, node: ts.Node): TypeDeclaration | undefined {
  const name = ts.isTypeReferenceNode(node) ? node.typeName : ts.isExpressionWithTypeArguments(node) && node.expression;
  const symbol = name && checker.getSymbolAtLocation(name);
  return symbol ? declarationsOf(checker, symbol).find(isTypeDeclaration) : undefined;
}

export function isFromKubernetes(declaration: ts.Node): boolean {
  return declaration.getSourceFile().fileName.endsWith('/imports/pod.ts');
}

/** The values that a prop can really have: neither undefined nor the reason for refusing it. */
export function usableMembers(type: ts.Type): ts.Type[] {
  const isReason = (it: ts.Type): boolean =>
    it.isIntersection() ? it.types.some(isReason) : it.isStringLiteral() && it.value.startsWith('not allowed: ');
  return (type.isUnion() ? type.types : [type]).filter((it) => !(it.flags & ts.TypeFlags.Undefined) && !isReason(it));
}

export function documentationOf(checker: ts.TypeChecker, symbol: ts.Symbol) {
  const oneLine = (parts?: ts.SymbolDisplayPart[]) => ts.displayPartsToString(parts).replace(/\s+/g, ' ');
  const tag = symbol.getJsDocTags(checker).find(({ name }) => name === 'default');
  return { text: oneLine(symbol.getDocumentationComment(checker)), byDefault: oneLine(tag?.text) };
}

function declarationsOf(checker: ts.TypeChecker, symbol: ts.Symbol): ts.Declaration[] {
  return (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol).declarations ?? [];
}

function isTypeDeclaration(node: ts.Node): node is TypeDeclaration {
  return ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node);
}

function isHidden(node: ts.Node): boolean {
  if (!ts.isClassElement(node)) return false;
  const isPrivate = ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private;
  return isPrivate !== 0 || (node.name !== undefined && ts.isPrivateIdentifier(node.name));
}
