import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { Design } from '../core/design';
import { previewPage } from '../protocol/design-preview';
import { createPanel } from './web-page';

/** Resolves to the index of the chosen design, or to undefined if the page is closed or the signal aborts. */
export function chooseDesign(designs: Design[], signal: AbortSignal): Promise<number | undefined> {
  if (signal.aborted) return Promise.resolve(undefined);
  const panel = createPanel('mpl.designPreview', 'Design Directions');
  const choiceSchema = z.int().min(0).lt(designs.length);
  const close = (): void => void panel.dispose();
  panel.webview.options = { enableScripts: true, localResourceRoots: [] };
  panel.webview.html = previewPage(designs, { nonce: randomUUID() });
  signal.addEventListener('abort', close);
  return new Promise((resolve) => {
    panel.webview.onDidReceiveMessage((message) => {
      resolve(choiceSchema.parse(message));
      close();
    });
    panel.onDidDispose(() => {
      signal.removeEventListener('abort', close);
      resolve(undefined);
    });
  });
}
