import { closest, distance } from 'fastest-levenshtein';

/** The known word that a typo most likely meant, if one is close enough to suggest. */
export function nearest(typo: string, known: readonly string[]): string | undefined {
  const byLowerCase = new Map(known.map((word) => [word.toLowerCase(), word]));
  if (byLowerCase.size === 0) return undefined;
  const typed = typo.toLowerCase();
  const candidate = closest(typed, [...byLowerCase.keys()]);
  return distance(typed, candidate) <= Math.max(2, typed.length / 3) ? byLowerCase.get(candidate) : undefined;
}
