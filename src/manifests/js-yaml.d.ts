import 'js-yaml';

// What js-yaml has, and its published types lack.
declare module 'js-yaml' {
  interface LoadOptions {
    maxDepth?: number;
    maxTotalMergeKeys?: number;
  }
  interface State {
    tag: string | null;
  }
}
