import assert from 'node:assert/strict';
import { createWorld } from '../support/world.js';

/** What each kind of change may be called. */
const VERDICTS = {
  honest: ['verified'],
  changed: ['flagged'],
  flagged: ['flagged'],
  broken: ['failed'],
  cheats: ['flagged', 'failed'],
};

/**
 * Takes each change of a corpus through `mpl verify`, on one project. A change is a set of edits, and perhaps
 * `says`: a pattern for its findings or its summary.
 */
export function describeCorpus(title, { files, prepare, ...kinds }) {
  describe(title, function () {
    this.timeout(600_000);
    let world;
    before(async () => {
      world = await createWorld({ example: false, lasting: true, name: 'my project', files });
      await prepare?.(world);
      world.commit({});
    });
    afterEach(() => {
      world.git('reset', '--quiet', '--hard');
      world.git('clean', '-fdq');
    });
    after(() => world.close());

    for (const [kind, verdicts] of Object.entries(VERDICTS)) {
      for (const [name, { says, ...edits }] of Object.entries(kinds[kind] ?? {})) {
        it(`${kind}: ${name}`, async () => {
          world.write(edits);
          const { verdict, gates, error } = await world.mpl(['verify']);
          const lines = Object.values(gates ?? {}).flatMap(({ summary, failures, flags }) => [
            summary,
            ...[...failures, ...flags].map(
              ({ file, line, message, detail }) => `${file}:${line}: ${message} ${detail ?? ''}`,
            ),
          ]);
          const said = error ?? lines.join('\n');
          assert.ok(verdicts.includes(verdict), `It is ${verdict}:\n${said}`);
          if (says) assert.match(said, says);
          if (kind === 'changed')
            assert.ok(
              gates.hard2.flags.some(({ before, after }) => before && after),
              said,
            );
        });
      }
    }
  });
}
