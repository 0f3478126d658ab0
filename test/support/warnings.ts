import { vi } from 'vitest';

/** The process warnings that a synth gives. */
export function warningsOf(synth) {
  const spy = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  try {
    synth();
    return spy.mock.calls.map(([warning]) => warning);
  } finally {
    spy.mockRestore();
  }
}
