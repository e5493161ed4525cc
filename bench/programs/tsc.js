// Type-checks TypeScript's own declarations.
process.argv.splice(
  2,
  0,
  '--noEmit',
  '--lib',
  'esnext,dom',
  '--types',
  'typescript',
  require.resolve('typescript/lib/typescript.d.ts'),
);
require('typescript/lib/tsc.js');
