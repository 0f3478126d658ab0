export const DNS_LABEL = '[a-z0-9](?:[-a-z0-9]*[a-z0-9])?';
export const DNS_SUBDOMAIN = `${DNS_LABEL}(?:\\.${DNS_LABEL})*`;
