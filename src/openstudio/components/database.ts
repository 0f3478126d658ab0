import type { Part, Site } from '../description/parts.js';
import { credential } from '../installation.js';
import { type StoreSettings, storeParts, storeSettings } from './store.js';

/** MongoDB, which holds projects, analyses, datapoints and their numeric results. */
export interface DatabaseSettings extends StoreSettings {}

export const databaseSettings = storeSettings;

export function describeDatabase(site: Site): Part[] {
  const { props, installation } = site;
  return storeParts(site, props.database ?? {}, {
    serves: 'database',
    name: 'db',
    dataPath: '/data/db',
    requests: installation.isSmall ? { cpu: '250m', memory: '1Gi' } : { cpu: '1', memory: '4Gi' },
    container: {
      name: 'mongo-db',
      image: 'mongo:6.0.7',
      env: {
        MONGO_INITDB_ROOT_USERNAME: credential(installation, 'mongoUsername'),
        MONGO_INITDB_ROOT_PASSWORD: credential(installation, 'mongoPassword'),
      },
    },
  });
}
