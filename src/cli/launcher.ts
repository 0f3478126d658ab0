#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUNDLE, CODE_CACHE, runBundle } from './bundled.js';

runBundle(join(import.meta.dirname, BUNDLE), readFileSync(join(import.meta.dirname, CODE_CACHE)));
