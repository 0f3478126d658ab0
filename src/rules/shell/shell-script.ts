// Enough of a shell to see what a script runs. Quoted text is read as script too, since `sh -c` nests one in another.

const KUBECTL = /(^|\/)(kubectl|oc|\$\{?KUBECTL\}?)$/;

const PRINTED_HERE_DOCUMENT = /\bcat +(?:>&2 +)?<<-? *["']?(\w+)["']? *(?:>&2 *)?\n(?:.*?\n[ \t]*\1$|.*)/gms;
const QUOTED_MESSAGE = /\b(?:echo|printf) +(?:'[^'\n]*'|"[^"\n`(]*")/g;
const QUOTED_PAYLOAD = /(?<=\s(?:-[pd]|--patch|--data[-\w]{0,10})[ =]?)(?:'[^']*'|"(?:\\.|[^"\\])*")/gs;
const SUBSTITUTION = /\$\(([^()]*)\)|`([^`]*)`/g;
const REDIRECTION = /(?:(?<=\s)[\d&])?(?:>>?|<)&? *[^\s;|&()]+/g;

/** Stands for a word that is known only at run time. */
export const UNKNOWN = '$UNKNOWN';

export function isKubectl(word: string): boolean {
  return KUBECTL.test(word);
}

/** The commands of a shell script, each as its words. Comments, quotes, redirections and messages are left out. */
export function commandsIn(script: string): string[][] {
  const substituted: string[] = [];
  const outer = script
    .replace(/\\\r?\n/g, ' ')
    .replace(PRINTED_HERE_DOCUMENT, '')
    .replace(QUOTED_MESSAGE, 'echo')
    .replace(/(^|\s)#.*/g, '')
    .replace(QUOTED_PAYLOAD, (payload) => payload.replace(/\s+/g, ','))
    .replace(SUBSTITUTION, (_, parenthesised?: string, backquoted?: string) => {
      substituted.push(parenthesised ?? backquoted ?? '');
      return UNKNOWN;
    });
  return [outer, ...substituted]
    .flatMap((text) => text.replace(REDIRECTION, '').split(/[\n;&|]|\$\(/))
    .map(wordsOf)
    .filter((words) => {
      const message = words.findIndex((word) => word === 'echo' || word === 'printf');
      return message === -1 || words.slice(0, message).some(isKubectl);
    });
}

function wordsOf(command: string): string[] {
  const words = command
    .replace(/["'\\]/g, '')
    .split(/[\s()]+/)
    .filter(Boolean);
  if (!words.includes('xargs')) return words;
  const hasPlaceholder = words.some((word) => word.startsWith('-I'));
  return hasPlaceholder ? words.map((word) => word.replace(/\{\}|%/, UNKNOWN)) : [...words, UNKNOWN];
}
