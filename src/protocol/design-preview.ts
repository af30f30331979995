// Pages that show designs. They load nothing, and need no script but to report a choice to the editor.
import type { Design } from '../core/design';
import { Html, markup } from './design-html';
import { PAGE_CSS } from './design-page-css';
import { SPECIMEN_CSS } from './design-specimen-css';
import { colorSheet, componentSheet, dressOf, screenSheet, stateSheet, typeSheet } from './design-specimen';

export interface Webview {
  /** The only style and script that the page's content policy allows carry it. */
  nonce: string;
}

const CHOOSING = `const editor = acquireVsCodeApi();
for (const button of document.querySelectorAll('button'))
  button.addEventListener('click', () => editor.postMessage(Number(button.value)));`;

/** Directions side by side. In a webview each has a Choose button, which posts its index. */
export function previewPage(designs: Design[], webview?: Webview): string {
  const columns = designs.map((design, index) => {
    const { direction, style, palette, fonts } = design;
    const modes = ['Auto', 'Light', 'Dark'].map(
      (mode) =>
        markup`<label><input type="radio" name="mode-${index}" value="${mode.toLowerCase()}" ${mode === 'Auto' && 'checked'}>${mode}</label>`,
    );
    return markup`<section class="column" aria-labelledby="name-${index}">
      <div class="top">
        <h2 id="name-${index}"><span class="number">${index + 1}</span>${direction.name}</h2>
        ${webview && markup`<button value="${index}" aria-label="Choose ${direction.name}">Choose</button>`}
      </div>
      <p class="why">${direction.why}</p>
      <div class="made-of">
        <p>${style.name} · ${direction.brandColor ? `Your ${direction.brandColor}` : palette.name} · ${fonts.name}</p>
        <div class="modes" role="radiogroup" aria-label="Mode of ${direction.name}">${modes}</div>
      </div>
      ${specimen(design, index)}
    </section>`;
  });
  const how = webview ? 'The one that you choose' : 'Choose by its number in the terminal. That one';
  const body = markup`<header><h1>Design directions</h1><p>${how} becomes the project's design tokens, in light and dark.</p></header>
    <main class="columns">${columns}</main>
    ${webview && markup`<script nonce="${webview.nonce}">${new Html(CHOOSING)}</script>`}`;
  return page('Design directions', designs, body, webview);
}

/** `first` is the sheet to lead with. */
export function specimen(design: Design, index: number, first = screenSheet): Html {
  const sheets = [...new Set([first, screenSheet, typeSheet, colorSheet, componentSheet, stateSheet])].map((sheet) =>
    sheet(design),
  );
  return markup`<div class="specimen ${dressOf(design, index).classes}">${sheets}</div>`;
}

export function page(title: string, designs: Design[], body: Html, webview?: Webview): string {
  const allowed = webview
    ? `style-src 'nonce-${webview.nonce}'; script-src 'nonce-${webview.nonce}'`
    : "style-src 'unsafe-inline'";
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; ${allowed}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style nonce="${webview?.nonce}">${new Html(PAGE_CSS + SPECIMEN_CSS)}${designs.map((design, index) => dressOf(design, index).css)}</style>
</head>
<body>${body}</body>
</html>
`.markup;
}
