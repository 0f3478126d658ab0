function segmentsOf(path = ''): string[] {
  return path.split(/[\\/]/).filter((segment) => segment !== '' && segment !== '.');
}

/** One spelling of a `path` that Argo CD or Flux syncs. The repository's root is ''. */
export function withinRepository(path: string | undefined): string {
  return segmentsOf(path).join('/');
}

/** Every such path that may hold this one. Where the repository starts is not known, so it may start anywhere. */
export function pathsLeadingTo(path: string | undefined): string[] {
  const segments = segmentsOf(path);
  return segments.flatMap((_, end) =>
    segments.slice(0, end + 1).map((_, start) => segments.slice(start, end + 1).join('/')),
  );
}
