import { InvalidArgumentError, Option } from 'commander';
import { DNS_LABEL, DNS_SUBDOMAIN } from '../kubernetes/names.js';

function nameMatching(pattern: string, longest: number) {
  return (name: string): string => {
    if (name.length <= longest && new RegExp(`^${pattern}$`).test(name)) return name;
    throw new InvalidArgumentError(`Expected up to ${longest} lower-case letters, digits and inner dashes.`);
  };
}

export const objectName = nameMatching(DNS_SUBDOMAIN, 253);

export function namespaceOption(description: string): Option {
  return new Option('-n, --namespace <name>', description).argParser(nameMatching(DNS_LABEL, 63));
}

/** Helm's flags for values. */
export function valuesOptions(): Option[] {
  const repeated = (flags: string, description: string, split = (value: string) => [value]) =>
    new Option(flags, description).argParser((value, earlier?: string[]) => [...(earlier ?? []), ...split(value)]);
  return [
    repeated('-f, --values <file>', 'a Helm values file, or - for standard input; later ones win', (list) =>
      list.split(','),
    ),
    repeated('--set <key=value>', 'values as for helm: a=1,b.c={x,y}'),
    repeated('--set-string <key=value>', 'as --set, but every value stays text'),
  ];
}
