import fc from 'fast-check';

// The package has two builds, and a setting reaches only the one that made it. So tests take it from here.
fc.configureGlobal({ seed: 20270102, numRuns: 300 });

export { fc };
