import { javascriptCorpus } from '../corpus/javascript.js';
import { describeCorpus } from '../corpus/judge.js';

describeCorpus('changes to a project on node:test', javascriptCorpus('node:test', 'node --test'));
