import { join } from 'node:path';
import ts from 'typescript';
import { ROOT } from './dist.js';

/** Compiles each source as a file of this project, and returns its error messages under the same key. */
export function compileErrors(sources) {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const files = Object.entries(sources).map(([key, text], index) => ({
    key,
    text,
    path: join(ROOT, `sample-${index}.ts`),
  }));
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => files.find((file) => file.path === path)?.text ?? ts.sys.readFile(path);
  const program = ts.createProgram(
    files.map(({ path }) => path),
    options,
    host,
  );
  return Object.fromEntries(
    files.map(({ key, path }) => {
      const file = program.getSourceFile(path);
      const diagnostics = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
      return [key, diagnostics.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n')).join('\n')];
    }),
  );
}
