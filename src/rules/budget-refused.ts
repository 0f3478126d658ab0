import { BUDGET } from '../kubernetes/workload.js';
import type { Rule } from './engine/rule.js';
import { budgetRefusals } from './refusals/budget.js';
import { refusalProblems } from './refusals/problems.js';

export const budgetRefused: Rule = function* (inventory) {
  for (const on of inventory.ofType(BUDGET)) {
    if (on.kustomized?.isPatch) continue;
    for (const problem of refusalProblems(on, budgetRefusals(on))) yield { on, ...problem };
  }
};
