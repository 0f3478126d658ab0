import { writeFileSync } from 'node:fs';
import { DASHBOARD_FILE, dashboardJson } from './dashboard.js';

writeFileSync(DASHBOARD_FILE, dashboardJson());
