import { cp } from 'node:fs/promises';

await cp('src', 'dist', { recursive: true });
await import('../dist/form.js');
console.log('Built dist/');
