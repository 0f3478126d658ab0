import { readFileSync, writeFileSync } from 'node:fs';
import { propsPage } from './props-page/page.js';
import { readPublicTypes } from './props-page/public-types.js';

const PAGE = 'docs/props.md';

writeFileSync(PAGE, propsPage(readPublicTypes(), readFileSync(PAGE, 'utf8')));
